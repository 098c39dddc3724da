import { crc32 } from 'node:zlib';
import type { Host, Input, Question } from '@pplint/project';

/**
 * The cache as it is kept: in a few long columns, since reading many small objects would take longer than a cached
 * check. Results and their inputs form a graph, in which a reference below zero is `~index` of an input.
 */
export interface Stored {
  /** One line for each input: question, digest of the answer and path, with a tab between. */
  readonly inputs: string;
  /** For each input, the index of the path whose stamp vouches for it, or -1. */
  readonly witnessOf: Int32Array;
  /** One path a line. */
  readonly witnesses: string;
  /** Four numbers for each witness. */
  readonly stamps: Float64Array;
  /** Node `n` rests on `sources` from `sourceStarts[n]` up to `sourceStarts[n + 1]`. */
  readonly sourceStarts: Int32Array;
  readonly sources: Int32Array;
  /** The nodes that stand for a search, and for each a line of JSON. Its one source holds the files that it read. */
  readonly searchNodes: Int32Array;
  readonly searches: string;
  /** How often it has been added to since it was last written whole. */
  readonly additions: number;
  /** One line for each result. Of two with one key, the later counts. */
  readonly keys: string;
  /** For each result. Their values, as JSON, lie beside this index in the same order. */
  readonly references: Int32Array;
}

function joined<Column extends Int32Array | Float64Array>(
  Type: new (length: number) => Column,
  first: Column,
  second: ArrayLike<number>,
): Column {
  const column = new Type(first.length + second.length);
  column.set(first);
  column.set(second, first.length);
  return column;
}

const joinedLines = (first: string, second: string): string => joinLines([first, second].filter(Boolean));

/** The references in `more` count on from those in `stored`. Its other indices count from zero. */
export function extended(stored: Stored, more: Stored): Stored {
  const witnesses = stored.stamps.length / 4;
  return {
    inputs: joinedLines(stored.inputs, more.inputs),
    witnessOf: joined(
      Int32Array,
      stored.witnessOf,
      more.witnessOf.map((index) => (index < 0 ? index : index + witnesses)),
    ),
    witnesses: joinedLines(stored.witnesses, more.witnesses),
    stamps: joined(Float64Array, stored.stamps, more.stamps),
    sourceStarts: joined(
      Int32Array,
      stored.sourceStarts,
      more.sourceStarts.slice(1).map((start) => start + stored.sources.length),
    ),
    sources: joined(Int32Array, stored.sources, more.sources),
    searchNodes: joined(Int32Array, stored.searchNodes, more.searchNodes),
    searches: joinedLines(stored.searches, more.searches),
    additions: stored.additions + 1,
    keys: joinedLines(stored.keys, more.keys),
    references: joined(Int32Array, stored.references, more.references),
  };
}

export interface InputRecord extends Input {
  readonly digest: string;
}

/** Paths and keys may hold line breaks, but no NUL. */
const LINE = '\0';

export const joinLines = (lines: readonly string[]): string => lines.join(LINE);
export const splitLines = (text: string): string[] => (text === '' ? [] : text.split(LINE));

export const printRecord = ({ question, digest, path }: InputRecord): string => `${question}\t${digest}\t${path}`;

export function parseRecord(line: string): InputRecord {
  const [question, digest = '', ...path] = line.split('\t');
  return { question: question as Question, digest, path: path.join('\t') };
}

export function digestOf(host: Host, { question, path }: Input): string {
  const answer = host[question](path);
  if (typeof answer === 'string' && question === 'read') {
    // Loaded here, because a run that finds every file's stamp unchanged hashes no text.
    return process.getBuiltinModule('node:crypto').hash('sha1', answer, 'base64');
  }
  const json = JSON.stringify(answer ?? null);
  return `${json.length} ${crc32(json)}`;
}

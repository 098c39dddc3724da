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
  /** One line for each result. */
  readonly keys: string;
  /** For each result. Their values, as JSON, lie beside this index in the same order. */
  readonly references: Int32Array;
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

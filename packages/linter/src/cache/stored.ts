import { crc32 } from 'node:zlib';
import { digestOf, type Input, type Inputs, type Question } from '@pplint/project';

/**
 * The engine's dependency graph, as it is written to the cache file or posted between threads. It is a few long arrays,
 * because reading as many small objects would take longer than a whole cached check. Inputs (questions to the host) and
 * nodes (derived values) are numbered apart: a negative reference is `~index` of an input, and any other is the index
 * of a node. A node always comes after its sources.
 */
export interface StoredGraph {
  /** For each input, its index in `QUESTIONS`. */
  readonly questions: Uint8Array;
  readonly paths: Lines;
  /** For each input, a digest of the host's answer. */
  readonly digests: Lines;
  /** For each input, the index in `stampedPaths` of the path that must change before the answer can, or -1. */
  readonly stampOf: Int32Array;
  readonly stampedPaths: Lines;
  /** Four numbers for each of those paths. */
  readonly stamps: Float64Array;

  /** For each node, its index in `NODE_KINDS`. */
  readonly kinds: Uint8Array;
  /** The sources of node `n` end at `sourceEnds[n]`, and start where those of the node before end. */
  readonly sourceEnds: Int32Array;
  readonly sources: Int32Array;
  /** For each node that is a query, the JSON from which it can be run again. For any other, an empty line. */
  readonly records: Lines;

  /** For each result, its key. `references` gives its node. */
  readonly keys: Lines;
  readonly references: Int32Array;
  /** The results' values as JSON, one after the other. Each is parsed only if it is wanted. */
  readonly values: Uint8Array;
  readonly valueEnds: Uint32Array;
}

export const QUESTIONS: readonly Question[] = ['read', 'kind', 'list', 'obstacles', 'realPath'];

export const NODE_KINDS = ['plain', 'ignoresPlaces', 'fileQuery', 'movedFileQuery', 'projectQuery'] as const;
export type NodeKind = (typeof NODE_KINDS)[number];

export const isQuery = (kind: NodeKind): boolean => kind !== 'plain' && kind !== 'ignoresPlaces';

/**
 * Many texts in one buffer, each ended by a NUL, which no path or key holds. They are decoded only if they are needed.
 */
type Lines = Uint8Array;

const textOf = ({ buffer, byteOffset, length }: Lines): string => Buffer.from(buffer, byteOffset, length).toString();

export const joinLines = (lines: readonly string[]): Lines => Buffer.from([...lines, ''].join('\0'));
export const splitLines = (lines: Lines): string[] => textOf(lines).split('\0').slice(0, -1);

/** A digest of the host's present answer, to compare with the stored one. */
export function digestOfAnswer(inputs: Inputs, { question, path }: Input): string {
  const answer = inputs.cellOf(question, path).value;
  if (typeof answer === 'string' && question === 'read') return digestOf(answer);
  const json = JSON.stringify(answer ?? null);
  return `${json.length} ${crc32(json)}`;
}

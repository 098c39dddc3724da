import { crc32 } from 'node:zlib';
import { digestOf, type Input, type Inputs, type Question } from '@pplint/project';

/**
 * The engine's cells as a file or a message holds them. They lie in a few long columns, since reading as many small
 * objects would take longer than a cached check. A reference below zero is `~index` of an input, and any other is the
 * index of a node. A node comes after its sources.
 */
export interface StoredGraph {
  /** For each input, its index in `QUESTIONS`. */
  readonly questions: Uint8Array;
  readonly paths: Lines;
  /** Of the answers. */
  readonly digests: Lines;
  /** For each input, the index of the path whose stamp vouches for it, or -1. */
  readonly stampOf: Int32Array;
  readonly stampedPaths: Lines;
  /** Four numbers for each of those paths. */
  readonly stamps: Float64Array;

  /** For each node, its index in `NODE_KINDS`. */
  readonly kinds: Uint8Array;
  /** The sources of node `n` end at `sourceEnds[n]`, and start where those of the node before end. */
  readonly sourceEnds: Int32Array;
  readonly sources: Int32Array;
  /** For each node. It is empty unless that is a query. */
  readonly records: Lines;

  /** For each result. */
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

/** Many texts in one, each ended by a NUL, which no path or key holds. As bytes they cost nothing until they are wanted. */
type Lines = Uint8Array;

const textOf = ({ buffer, byteOffset, length }: Lines): string => Buffer.from(buffer, byteOffset, length).toString();

export const joinLines = (lines: readonly string[]): Lines => Buffer.from([...lines, ''].join('\0'));
export const splitLines = (lines: Lines): string[] => textOf(lines).split('\0').slice(0, -1);

/** Tells whether the host's answer has changed. */
export function digestOfAnswer(inputs: Inputs, { question, path }: Input): string {
  const answer = inputs.cellOf(question, path).value;
  if (typeof answer === 'string' && question === 'read') return digestOf(answer);
  const json = JSON.stringify(answer ?? null);
  return `${json.length} ${crc32(json)}`;
}

import { type Asked, type Cell, type Input, type Inputs, MOVED } from '@pplint/project';
import { type GraphReader, Stored } from './graph-reader.ts';
import type { Stamps } from './stamps.ts';
import {
  digestOfAnswer,
  isQuery,
  joinLines,
  NODE_KINDS,
  type NodeKind,
  QUESTIONS,
  type StoredGraph,
} from './stored.ts';

const askedOf = ({ verifier }: Cell): Asked | undefined => (verifier && 'kind' in verifier ? verifier : undefined);

/** A result, with its value as JSON. */
export interface StoredResult {
  readonly key: string;
  readonly cell: Cell;
  readonly json: Uint8Array;
}

/** Marks an entry that has not been copied yet. No real reference is this high. */
const NOT_COPIED = 0x7fff_ffff;

function hashOf(numbers: readonly number[], seed: number): number {
  let hash = seed;
  for (let index = 0; index < numbers.length; index++)
    hash = (Math.imul(hash, 1_000_003) + numbers[index]!) & 0x3fff_ffff;
  return hash;
}

let writers = 0;

/**
 * Turns results and their dependencies into a `StoredGraph`. Equal cells from several runs or threads are stored once.
 */
class GraphWriter {
  readonly #inputs: Inputs;
  readonly #stamps: Stamps;
  readonly #id = ++writers;

  /** One map for each kind of question, from a path to the index of that input. */
  readonly #inputIndexes = QUESTIONS.map(() => new Map<string, number>());
  readonly #questions: number[] = [];
  readonly #paths: string[] = [];
  readonly #digests: string[] = [];
  readonly #stampOf: number[] = [];
  readonly #stampedPaths = new Map<string, number>();

  readonly #nodesByHash = new Map<number, number>();
  readonly #queryNodes = new Map<string, number>();
  readonly #kinds: number[] = [];
  readonly #sourceEnds: number[] = [];
  readonly #sources: number[] = [];
  readonly #records: string[] = [];

  /** For each graph that is copied from: the new reference of each old one, indexed as the reader's states are. */
  readonly #copies = new Map<GraphReader, Int32Array>();

  constructor(inputs: Inputs, stamps: Stamps) {
    this.#inputs = inputs;
    this.#stamps = stamps;
  }

  write(results: readonly StoredResult[]): StoredGraph {
    // A cell is written only once, and only the results that survive a shifted line need a manifest stored with its
    // fingerprint. So they go first: for the others, a plain dependency on the text would be written.
    for (const { cell } of results) if (cell.ignoresPlaces) this.#add(cell, true);
    const references = Int32Array.from(results, ({ cell }) => this.#add(cell, false));
    const stampedPaths = [...this.#stampedPaths.keys()];
    let end = 0;
    return {
      questions: new Uint8Array(this.#questions),
      paths: joinLines(this.#paths),
      digests: joinLines(this.#digests),
      stampOf: new Int32Array(this.#stampOf),
      stampedPaths: joinLines(stampedPaths),
      stamps: new Float64Array(stampedPaths.flatMap((path) => this.#stamps.of(path)!)),
      kinds: new Uint8Array(this.#kinds),
      sourceEnds: new Int32Array(this.#sourceEnds),
      sources: new Int32Array(this.#sources),
      records: joinLines(this.#records),
      keys: joinLines(results.map(({ key }) => key)),
      references,
      values: Buffer.concat(results.map(({ json }) => json)),
      valueEnds: Uint32Array.from(results, ({ json }) => (end += json.length)),
    };
  }

  /**
   * Gives the cell's reference. `mayMove` says that the result which depends on it survives edits to comments and
   * spacing.
   */
  #add(cell: Cell, mayMove: boolean): number {
    if (cell.lastWriter !== this.#id) {
      const { input, verifier } = cell;
      if (verifier instanceof Stored) cell.writtenAs = this.#addStored(verifier);
      else if (input) cell.writtenAs = this.#addInput(input, digestOfAnswer(this.#inputs, input));
      else cell.writtenAs = this.#addDerived(cell, mayMove || cell.ignoresPlaces);
      cell.lastWriter = this.#id;
    }
    return cell.writtenAs;
  }

  #addDerived(cell: Cell, mayMove: boolean): number {
    const sources = cell.sources.map((source) => this.#add(source, mayMove));
    const asked = askedOf(cell);
    if (asked && (mayMove || !asked.movesWithAnyEdit)) {
      const kind = asked.kind === 'project' ? 'projectQuery' : cell.state === MOVED ? 'movedFileQuery' : 'fileQuery';
      return this.#addQuery(kind, sources, asked.record());
    }
    return this.#addNode(cell.ignoresPlaces ? 'ignoresPlaces' : 'plain', sources);
  }

  #addStored({ reader, reference }: Stored): number {
    const { questions, kinds } = reader.graph;
    if (!this.#copies.has(reader))
      this.#copies.set(reader, new Int32Array(questions.length + kinds.length).fill(NOT_COPIED));
    return this.#copy(reader, this.#copies.get(reader)!, reference);
  }

  #copy(reader: GraphReader, copies: Int32Array, reference: number): number {
    const at = reader.graph.questions.length + reference;
    if (copies[at] !== NOT_COPIED) return copies[at]!;
    if (reference >= 0) return (copies[at] = this.#copyNode(reader, copies, reference));
    const index = ~reference;
    return (copies[at] = this.#addInput(reader.inputAt(index), reader.digestAt(index), reader.stampedPathAt(index)));
  }

  #copyNode(reader: GraphReader, copies: Int32Array, node: number): number {
    const kind = NODE_KINDS[reader.graph.kinds[node]!]!;
    const cell = isQuery(kind) ? reader.queryCellOf(node) : undefined;
    if (cell) return this.#add(cell, false);
    const copied = this.#copySources(reader, copies, node);
    return isQuery(kind) ? this.#addQuery(kind, copied, reader.recordOf(node)) : this.#addNode(kind, copied);
  }

  /**
   * A function of its own: with code after the loop, V8 optimises the running loop and deoptimises again at every node.
   */
  #copySources(reader: GraphReader, copies: Int32Array, node: number): number[] {
    const { sources, sourceEnds } = reader.graph;
    const copied: number[] = [];
    for (let at = node === 0 ? 0 : sourceEnds[node - 1]!, end = sourceEnds[node]!; at < end; at++)
      copied.push(this.#copy(reader, copies, sources[at]!));
    return copied;
  }

  #addQuery(kind: NodeKind, sources: readonly number[], record: string): number {
    const twin = this.#queryNodes.get(record);
    if (twin !== undefined && this.#isNode(twin, kind, sources)) return twin;
    this.#queryNodes.set(record, this.#kinds.length);
    return this.#pushNode(kind, sources, record);
  }

  #addNode(kind: NodeKind, sources: readonly number[]): number {
    if (kind === 'plain' && sources.length === 1) return sources[0]!;
    const hash = hashOf(sources, kind.length);
    const twin = this.#nodesByHash.get(hash);
    if (twin !== undefined && this.#isNode(twin, kind, sources)) return twin;
    this.#nodesByHash.set(hash, this.#kinds.length);
    return this.#pushNode(kind, sources);
  }

  #isNode(node: number, kind: NodeKind, sources: readonly number[]): boolean {
    const start = this.#sourceEnds[node - 1] ?? 0;
    if (NODE_KINDS[this.#kinds[node]!] !== kind || this.#sourceEnds[node]! - start !== sources.length) return false;
    return sources.every((source, index) => source === this.#sources[start + index]);
  }

  #pushNode(kind: NodeKind, sources: readonly number[], record = ''): number {
    this.#records.push(record);
    for (let index = 0; index < sources.length; index++) this.#sources.push(sources[index]!);
    this.#sourceEnds.push(this.#sources.length);
    return this.#kinds.push(NODE_KINDS.indexOf(kind)) - 1;
  }

  #addInput(input: Input, digest: string, stampedPath?: string): number {
    const question = QUESTIONS.indexOf(input.question);
    const twin = this.#inputIndexes[question]!.get(input.path);
    if (twin !== undefined && this.#digests[twin] === digest) return ~twin;
    this.#inputIndexes[question]!.set(input.path, this.#paths.length);
    this.#questions.push(question);
    this.#digests.push(digest);
    this.#addStamp(stampedPath ?? this.#stamps.stampedPathOf(input));
    return ~(this.#paths.push(input.path) - 1);
  }

  #addStamp(path: string | undefined): void {
    const isUsable = path !== undefined && this.#stamps.of(path) !== undefined;
    if (isUsable && !this.#stampedPaths.has(path)) this.#stampedPaths.set(path, this.#stampedPaths.size);
    this.#stampOf.push(isUsable ? this.#stampedPaths.get(path)! : -1);
  }
}

/** The results must be up to date, since they are stored with the digests that their inputs have now. */
export const writeGraph = (inputs: Inputs, stamps: Stamps, results: readonly StoredResult[]): StoredGraph =>
  new GraphWriter(inputs, stamps).write(results);

import {
  Cell,
  CHANGED,
  type Input,
  MOVED,
  type Project,
  recallFileQuery,
  recallProjectQuery,
  recallProjectQueriesLater,
  SAME,
  type State,
  type Verifier,
} from '@pplint/project';
import type { Stamps } from './stamps.ts';
import { digestOfAnswer, isQuery, NODE_KINDS, QUESTIONS, splitLines, type StoredGraph } from './stored.ts';

const UNVERIFIED = -1;

/** Verifies a cell by asking the stored graph, so that the cell's dependencies need not be loaded as cells themselves. */
export class Stored implements Verifier {
  constructor(
    readonly reader: GraphReader,
    readonly reference: number,
  ) {}

  verify(): State {
    return this.reader.stateOf(this.reference);
  }
}

/**
 * Tells which stored results are still valid, by the engine's rules but directly on the stored arrays. A run needs only
 * a small part of the graph, so `Cell` objects are made only for the results that it asks for, and for queries that
 * must be run again.
 */
export class GraphReader {
  readonly graph: StoredGraph;
  /**
   * A file's size or times differ from those stored, so it had to be read. Writing the cache again spares the next run
   * that.
   */
  hasNewStamps = false;
  readonly #project: Project;
  readonly #stamps: Stamps;
  readonly #stampedPaths: readonly string[];
  readonly #stampStates: Int8Array;
  /** The state of each input and node, at `questions.length + reference`: the references of inputs are negative. */
  readonly #states: Int8Array;
  #revision = 0;
  readonly #cells = new Map<number, Cell>();
  #paths: readonly string[] | undefined;
  #digests: readonly string[] | undefined;
  #records: readonly string[] | undefined;

  constructor(graph: StoredGraph, project: Project, stamps: Stamps) {
    this.graph = graph;
    this.#project = project;
    this.#stamps = stamps;
    this.#stampedPaths = splitLines(graph.stampedPaths);
    this.#stampStates = new Int8Array(this.#stampedPaths.length).fill(UNVERIFIED);
    this.#states = new Int8Array(graph.questions.length + graph.kinds.length);
    recallProjectQueriesLater(project, () => {
      const kind = NODE_KINDS.indexOf('projectQuery');
      for (let node = -1; (node = graph.kinds.indexOf(kind, node + 1)) >= 0;) this.#cellOf(node);
    });
  }

  /** The cell of a result. */
  resultAt(index: number): Cell {
    return this.#standIn(this.graph.references[index]!);
  }

  /** The value of a result, as JSON. */
  valueAt(index: number): Uint8Array {
    const { values, valueEnds } = this.graph;
    return values.subarray(valueEnds[index - 1] ?? 0, valueEnds[index]);
  }

  inputAt(index: number): Input {
    const path = (this.#paths ??= splitLines(this.graph.paths))[index]!;
    return { question: QUESTIONS[this.graph.questions[index]!]!, path };
  }

  digestAt(index: number): string {
    return (this.#digests ??= splitLines(this.graph.digests))[index]!;
  }

  /** The path whose unchanged stamp shows that the input is unchanged too. Undefined if the host must be asked. */
  stampedPathAt(index: number): string | undefined {
    const stamp = this.graph.stampOf[index]!;
    if (stamp < 0) return undefined;
    const path = this.#stampedPaths[stamp]!;
    if (this.#stampStates[stamp] === UNVERIFIED)
      this.#stampStates[stamp] = this.#stamps.isAt(path, this.graph.stamps, stamp) ? SAME : CHANGED;
    return this.#stampStates[stamp] === SAME ? path : undefined;
  }

  sourcesOf(node: number): Int32Array {
    const { sources, sourceEnds } = this.graph;
    return sources.subarray(sourceEnds[node - 1] ?? 0, sourceEnds[node]);
  }

  recordOf(node: number): string {
    return (this.#records ??= splitLines(this.graph.records))[node]!;
  }

  /** Undefined unless the query was loaded. If it was run again, the cell has newer dependencies than the stored ones. */
  queryCellOf(node: number): Cell | undefined {
    return this.#cells.get(node);
  }

  stateOf(reference: number): State {
    const { revision } = this.#project.inputs;
    if (revision !== this.#revision) this.#states.fill(UNVERIFIED);
    this.#revision = revision;
    return this.#stateOf(reference);
  }

  #stateOf(reference: number): State {
    const at = this.graph.questions.length + reference;
    if (this.#states[at] === UNVERIFIED)
      this.#states[at] = reference < 0 ? this.#verifyInput(~reference) : this.#verifyNode(reference);
    return this.#states[at] as State;
  }

  #verifyInput(index: number): State {
    if (this.stampedPathAt(index) !== undefined) return SAME;
    const input = this.inputAt(index);
    // Only a file's new stamp is worth a write: folders above the project, such as the one for temporary files, change
    // all the time.
    if (input.question === 'read' && this.#stamps.of(input.path)) this.hasNewStamps = true;
    return digestOfAnswer(this.#project.inputs, input) === this.digestAt(index) ? SAME : CHANGED;
  }

  #verifyNode(node: number): State {
    const { kinds, sources, sourceEnds } = this.graph;
    const kind = NODE_KINDS[kinds[node]!]!;
    let hasMoved = kind === 'movedFileQuery';
    for (let at = node === 0 ? 0 : sourceEnds[node - 1]!, end = sourceEnds[node]!; at < end; at++) {
      const state = this.#stateOf(sources[at]!);
      if (state === CHANGED) return isQuery(kind) ? this.#project.inputs.stateOf(this.#cellOf(node)) : CHANGED;
      hasMoved ||= state === MOVED;
    }
    return hasMoved && kind !== 'ignoresPlaces' && kind !== 'projectQuery' ? MOVED : SAME;
  }

  #standIn(reference: number): Cell {
    const cell = new Cell();
    cell.verifier = new Stored(this, reference);
    if (reference < 0) cell.input = this.inputAt(~reference);
    return cell;
  }

  /**
   * Loads a query as a cell, so that it can be run again. Its sources, the files that it reads, are loaded the same
   * way.
   */
  #cellOf(reference: number): Cell {
    let cell = this.#cells.get(reference);
    if (!cell) this.#cells.set(reference, (cell = reference < 0 ? this.#standIn(reference) : this.#newCell(reference)));
    return cell;
  }

  #newCell(node: number): Cell {
    const cell = new Cell();
    const kind = NODE_KINDS[this.graph.kinds[node]!]!;
    cell.sources = Array.from(this.sourcesOf(node), (source) =>
      kind === 'projectQuery' ? this.#standIn(source) : this.#cellOf(source),
    );
    if (kind === 'projectQuery') recallProjectQuery(this.#project, cell, this.recordOf(node));
    else if (isQuery(kind)) cell.verifier = recallFileQuery(this.#project, this.recordOf(node));
    if (kind === 'movedFileQuery') cell.state = MOVED;
    return cell;
  }
}

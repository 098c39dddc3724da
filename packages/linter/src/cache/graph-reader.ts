import {
  Cell,
  CHANGED,
  type Input,
  MOVED,
  type Project,
  recallFileQuery,
  recallProjectQuery,
  SAME,
  type State,
} from '@pplint/project';
import type { Stamps } from './stamps.ts';
import { digestOfAnswer, NODE_KINDS, QUESTIONS, splitLines, type StoredGraph } from './stored.ts';

/** A question that an earlier run put to the host. */
export class StoredInput implements Input {
  constructor(
    readonly question: Input['question'],
    readonly path: string,
    readonly reader: GraphReader,
    readonly index: number,
  ) {}
}

/** A result, with its value as JSON. */
export interface StoredResult {
  readonly key: string;
  readonly cell: Cell;
  readonly json: Uint8Array;
}

/** Makes cells of a stored graph. The engine then verifies them as it does its own, and looks at the disk only for that. */
export class GraphReader {
  /** A file had to be read, and storing its new stamp would spare the next run that. */
  hasNewStamps = false;
  readonly #graph: StoredGraph;
  readonly #project: Project;
  readonly #stamps: Stamps;
  readonly #stampedPaths: readonly string[];
  readonly #isUntouched: (boolean | undefined)[];
  #digests: readonly string[] | undefined;

  constructor(graph: StoredGraph, project: Project, stamps: Stamps) {
    this.#graph = graph;
    this.#project = project;
    this.#stamps = stamps;
    this.#stampedPaths = splitLines(graph.stampedPaths);
    this.#isUntouched = Array.from(this.#stampedPaths, () => undefined);
  }

  results(): StoredResult[] {
    const { keys, references, values, valueEnds } = this.#graph;
    const nodes = this.#nodes(this.#inputs());
    return splitLines(keys).map((key, index) => ({
      key,
      cell: nodes[references[index]!]!,
      json: values.subarray(valueEnds[index - 1] ?? 0, valueEnds[index]),
    }));
  }

  digestOf({ index }: StoredInput): string {
    return (this.#digests ??= splitLines(this.#graph.digests))[index]!;
  }

  /** The path whose stamp still vouches for the input. */
  stampedPathOf({ index }: StoredInput): string | undefined {
    const stamp = this.#graph.stampOf[index]!;
    if (stamp < 0) return undefined;
    const path = this.#stampedPaths[stamp]!;
    this.#isUntouched[stamp] ??=
      this.#stamps.of(path)?.every((part, at) => part === this.#graph.stamps[4 * stamp + at]) ?? false;
    return this.#isUntouched[stamp] ? path : undefined;
  }

  /** For the cell of an input. */
  verify(cell: Cell): State {
    const input = cell.input as StoredInput;
    if (this.stampedPathOf(input) !== undefined) return SAME;
    // Directories do not count: those above the project, such as the one for temporary files, change all the time.
    if (input.question === 'read' && this.#stamps.of(input.path)) this.hasNewStamps = true;
    return digestOfAnswer(this.#project.inputs, input) === this.digestOf(input) ? SAME : CHANGED;
  }

  #inputs(): Cell[] {
    const { paths, questions } = this.#graph;
    return splitLines(paths).map((path, index) => {
      const cell = new Cell();
      cell.input = new StoredInput(QUESTIONS[questions[index]!]!, path, this, index);
      cell.verifier = this;
      return cell;
    });
  }

  #nodes(inputs: readonly Cell[]): Cell[] {
    const { kinds, sourceEnds, sources } = this.#graph;
    const records = splitLines(this.#graph.records);
    const nodes: Cell[] = [];
    for (let node = 0, at = 0, query = 0; node < kinds.length; node++) {
      const cell = new Cell();
      // A list that grows by pushing leaves several times its size in garbage.
      cell.sources.length = sourceEnds[node]! - at;
      for (let index = 0; index < cell.sources.length; index++) {
        const reference = sources[at++]!;
        cell.sources[index] = reference < 0 ? inputs[~reference]! : nodes[reference]!;
      }
      const kind = NODE_KINDS[kinds[node]!];
      if (kind === 'ignoresPlaces') cell.ignoresPlaces = true;
      else if (kind === 'projectQuery') recallProjectQuery(this.#project, cell, records[query++]!);
      else if (kind !== 'plain') cell.verifier = recallFileQuery(this.#project, records[query++]!);
      if (kind === 'movedFileQuery') cell.state = MOVED;
      nodes.push(cell);
    }
    return nodes;
  }
}

import type { Analysis } from '@pplint/analysis';
import type { EntryPoint, EvaluateOptions } from '@pplint/catalog';
import { createSnapshots, type Snapshot, type SnapshotOptions, type Snapshots } from '@pplint/catalog/snapshots';
import type { Cell, Project, Results, Start } from '@pplint/project';

/** What is said of a node even if nothing changes for it. It is stored, and so quotes no value. */
export interface Profile {
  /** Undefined if it was not evaluated. */
  readonly roles: readonly string[] | undefined;
  /** Those of the Puppetfile that it uses, and that are not installed. */
  readonly absent: readonly string[];
  /** It may have classes that are not seen: by names that are computed, or from an ENC. */
  readonly hasUnseenClasses: boolean;
  readonly alwaysFails: boolean;
}

export const alwaysFails = ({ stops }: Snapshot): boolean =>
  stops.some(({ when, kind }) => when.text === undefined && kind === 'fail');

const keyOf = ({ id }: EntryPoint): string => `snapshot ${id}`;

/** One revision of a site. */
export class Side {
  readonly project: Project;
  readonly snapshots: Snapshots;
  /** Its cells say what each snapshot rests on. Without it nothing is kept. */
  results: Results | undefined;
  readonly #walked = new WeakSet<Cell>();
  #read: string[] = [];
  /** Each is compared by itself, so a regex or a role need not stand for it. */
  readonly #namedHosts: () => string[];

  constructor(
    readonly analysis: Analysis,
    readonly optionsFor: (entryPoint: EntryPoint) => EvaluateOptions = () => ({}),
  ) {
    this.project = analysis.project;
    this.snapshots = createSnapshots(analysis);
    this.#namedHosts = this.project.inputs.lazy(() => {
      const site = this.project.entryPoints();
      const nodes = site.all().flatMap((it) => (it.kind === 'node' ? site.startOf(it) : []));
      return nodes.flatMap((it) => (it.hostname !== undefined && this.isClassified(it) ? it.entryPoint.name : []));
    });
  }

  /** Otherwise an ENC that is not seen may give the node any role, and its data is told of with the roles. */
  isClassified(start: Start): boolean {
    const { block, enc, entryPoint, hasUnknownCallers } = start;
    const isDefined = enc !== undefined || (block && !entryPoint.isByDefault && entryPoint.name !== 'default');
    return isDefined ? !hasUnknownCallers : !this.project.entryPoints().mayHaveUnseenEnc(start);
  }

  /** What is taken with options is not stored. */
  take(entryPoint: EntryPoint, options?: SnapshotOptions): Snapshot {
    const { inputs } = this.project;
    const cell = inputs.track(() => {
      const isUnnamed = this.project.entryPoints().startOf(entryPoint).hostname === undefined;
      const otherThan = new Set(isUnnamed ? [...this.#namedHosts(), ...(options?.otherThan ?? [])] : []);
      return this.snapshots.take(entryPoint, { ...this.optionsFor(entryPoint), ...options, otherThan });
    });
    const snapshot = cell.value;
    // A stored result keeps the cell, and must not keep the catalog.
    (cell as Cell).value = undefined;
    const store = (): Profile => (inputs.use(cell), this.profileOf(snapshot));
    if (!options) this.results?.get(keyOf(entryPoint), store, { ignoresPlaces: true });
    this.#walk(cell);
    return snapshot;
  }

  /** Whether a snapshot was stored that rests on nothing which this revision has otherwise. */
  hasStored(entryPoint: EntryPoint): boolean {
    return this.results?.has(keyOf(entryPoint)) ?? false;
  }

  storedProfile(entryPoint: EntryPoint): Profile {
    return this.results!.get(keyOf(entryPoint), () => this.profileOf(this.take(entryPoint, {})));
  }

  profileOf(snapshot: Snapshot): Profile {
    const { entryPoint, roles, absentModules, gaps } = snapshot;
    return {
      roles,
      absent: this.project.absentModules().flatMap(({ name }) => (absentModules.has(name) ? name : [])),
      hasUnseenClasses: gaps.has('name') || gaps.has('function') || (entryPoint.kind === 'node' && gaps.has('callers')),
      alwaysFails: alwaysFails(snapshot),
    };
  }

  /** The files that snapshots have read since the last call, and none had before. */
  takeRead(): string[] {
    return this.#read.splice(0);
  }

  #walk(root: Cell): void {
    const pending = [root];
    for (let cell; (cell = pending.pop());) {
      if (cell.input?.question === 'read') this.#read.push(cell.input.path);
      for (const source of cell.sources) {
        if (!this.#walked.has(source)) pending.push(source);
        this.#walked.add(source);
      }
    }
  }
}

export interface Sides<Each = Side> {
  readonly base: Each;
  readonly head: Each;
}

export const onBoth = <From, To>({ base, head }: Sides<From>, convert: (each: From) => To): Sides<To> => ({
  base: convert(base),
  head: convert(head),
});

import type { Catalog, Catalogs, Conditional, EntryPoint, Gap } from '@pplint/catalog';
import type { Cell, Project } from '@pplint/project';
import { anyOf } from '../conditions.ts';
import { isFollowed, whyUnfinished } from '../gaps.ts';
import type { Reach } from './model.ts';

export const certainly = (reason: string): Reach => ({ certain: true, reason });
export const perhaps = (reason: string): Reach => ({ certain: false, reason });

export const strongest = (reaches: readonly (Reach | undefined)[]): Reach | undefined =>
  reaches.find((reach) => reach?.certain) ?? reaches.find(Boolean);

/** Tells how a change to one file comes to a node, if it does. */
export type Test = (footprint: Footprint) => Reach | undefined;

/** All that the evaluation of one node or role used. */
export class Footprint {
  readonly catalog: Catalog;
  /** The manifests, functions and templates whose code it ran. */
  readonly code: ReadonlySet<string>;
  readonly keys: ReadonlySet<string>;
  /** Without the Ruby calls that were followed. */
  readonly gaps: readonly Gap[];
  readonly followedCalls: readonly Gap[];
  readonly unfinished: string | undefined;
  /** By the name of the class, or of the resource type. */
  readonly declared: ReadonlyMap<string, () => readonly Conditional[]>;
  readonly #project: Project;
  readonly #cell: Cell<Catalog>;
  #read: ReadonlySet<string> | undefined;

  constructor(project: Project, catalogs: Catalogs, entryPoint: EntryPoint) {
    this.#project = project;
    this.#cell = project.inputs.track(() => catalogs.evaluate(entryPoint, { skipsText: true }));
    const catalog = (this.catalog = this.#cell.value);
    this.code = new Set([...catalog.manifests, ...catalog.templates]);
    this.keys = new Set(catalog.hieraKeys);
    const { gaps } = catalog;
    this.followedCalls = gaps.filter((gap) => isFollowed(catalog, gap));
    this.gaps = gaps.filter((gap) => !this.followedCalls.includes(gap));
    this.unfinished = whyUnfinished(project, catalog);
    this.declared = catalog.declared();
  }

  /** Every file that was read for it, which takes in type aliases and Ruby. */
  get read(): ReadonlySet<string> {
    return (this.#read ??= new Set(
      this.#project.inputs.inputsOf(this.#cell).flatMap(({ question, path }) => (question === 'read' ? path : [])),
    ));
  }

  /** Whether it has that class, or a resource of that type. `what` is the reason to give. */
  has(name: string, what = `has ${name}`): Reach | undefined {
    const resources = this.declared.get(name)?.();
    if (!resources) return undefined;
    const isIncluded = (): boolean => this.catalog.includes.some(({ to, certain }) => certain && to === name);
    if (resources.some(({ certain }) => certain) || isIncluded()) return certainly(what);
    return perhaps(`${what}, if ${anyOf(resources.map(({ condition }) => condition))}`);
  }

  /** Whether it runs the code of that file. */
  runs(path: string, what: string): Reach | undefined {
    if (!this.code.has(path)) return undefined;
    return strongest(this.#project.definitionsIn(path).map(({ name }) => this.has(name, what))) ?? certainly(what);
  }
}

import type { Analysis } from '@pplint/analysis';
import type { Project } from '@pplint/project';
import type { Definitions } from './definitions.ts';
import type { Condition } from './logic/condition.ts';
import { Conditions } from './logic/conditions.ts';
import type { Settings } from './values/settings.ts';
import { Symbols } from './values/symbols.ts';

/** Past these a universe is begun afresh, so that memory has a bound on any site. Most of what it keeps is used once. */
const MAX_CONDITIONS = 4_000_000;
const MAX_RUNS = 12_000;
/** For each resource of the largest catalog, since a universe that holds too few catalogs shares nothing. */
const RUNS_PER_RESOURCE = 2;

/** What all evaluations of one site share. Nothing in it can change a result, so it may be dropped at any time. */
export class Universe {
  readonly project: Project;
  readonly conditions = new Conditions();
  readonly symbols = new Symbols();
  readonly #overlaps = new Map<Condition, Map<Condition, boolean>>();
  readonly #defaults = new Map<object, Settings[]>();
  /** How often a body has been evaluated, and not replayed. */
  runs = 0;
  #maxRuns = MAX_RUNS;

  constructor(
    readonly analysis: Analysis,
    readonly definitions: Definitions,
  ) {
    this.project = analysis.project;
  }

  get isFull(): boolean {
    return this.conditions.size > MAX_CONDITIONS || this.runs > this.#maxRuns;
  }

  noteCatalog(resources: number): void {
    this.#maxRuns = Math.max(this.#maxRuns, RUNS_PER_RESOURCE * resources);
  }

  /** For each condition that has been asked about, whether it can hold together with this one. */
  overlapsWith(condition: Condition): Map<Condition, boolean> {
    let overlaps = this.#overlaps.get(condition);
    if (!overlaps) this.#overlaps.set(condition, (overlaps = new Map()));
    return overlaps;
  }

  /** The resource defaults that begin with the attribute at this node of a tree. */
  defaultsAt(node: object): Settings[] {
    let variants = this.#defaults.get(node);
    if (!variants) this.#defaults.set(node, (variants = []));
    return variants;
  }
}

/** What an evaluation takes for granted. A body may read it freely, so bodies are shared only under one policy. */
export interface Policy {
  /** A class or define is evaluated without the site, and with unknown arguments. */
  readonly isAlone: boolean;
  /** The node's facts are given, so one that it lacks is absent. */
  readonly hasFacts: boolean;
  /** A template's file is evaluated only as far as it could fail, and its text is unknown. */
  readonly skipsText: boolean;
  /**
   * How what is not in the repository is taken. `assumed`: by the site's named assumptions. `doubted`: only by those that
   * the user has confirmed. `absent`: a module without a site is shown as if the site had no data for it.
   */
  readonly unseen: 'assumed' | 'doubted' | 'absent';
}

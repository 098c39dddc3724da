import type { Analysis, PuppetType, Signature } from '@pplint/analysis';
import type { Expression, Range } from '@pplint/grammar';
import type { Location, Project, SourceFile } from '@pplint/project';
import { type Budget, BUDGETS, StepsSpent } from './budgets.ts';
import { Facts } from './data/facts.ts';
import type { HieraHit } from './data/hiera.ts';
import type { ClassState, Included } from './declare/classes.ts';
import type { Collector, Realization } from './declare/collectors.ts';
import type { Override } from './declare/overrides.ts';
import type { Resource } from './declare/resource.ts';
import { ResourceTable } from './declare/table.ts';
import type { Definitions } from './definitions.ts';
import type { Start } from './entry-points.ts';
import type { Chained } from './expressions/relationships.ts';
import type { Suspect } from './faults.ts';
import { ALWAYS, type Condition, Conditions, NEVER, not } from './logic/conditions.ts';
import type { EvaluateOptions, Gap, Remember } from './model.ts';
import { Container, type Scope } from './scope.ts';
import { choose } from './values/choices.ts';
import { type Option, Unknown, type Value } from './values/value.ts';

export interface Failed {
  readonly when: Condition;
  readonly at: Location;
  readonly within: Container;
  /** Undefined where it is no call of `fail()`, but a value that does not fit its type. */
  readonly message: Value;
}

/** Where `return`, `next` and `break` have been called, and with what. */
export interface Exits {
  returned: Condition;
  skipped: Condition;
  broken: Condition;
  returns: Option[];
  skips: Option[];
  /** How many lambdas are running. */
  lambdas: number;
}

const noExits = (): Exits => ({
  returned: NEVER,
  skipped: NEVER,
  broken: NEVER,
  returns: [],
  skips: [],
  lambdas: 0,
});

/** The state of one evaluation. The other files are functions on it. */
export class Evaluation {
  readonly project: Project;
  readonly conditions = new Conditions();
  readonly facts: Facts;
  readonly top: Container;
  readonly remember: Remember;

  // Where it is
  /** Under which the code being evaluated runs. A `fail()` does not narrow it: it ends the whole catalog. */
  path: Condition = ALWAYS;
  scope: Scope;
  file: Pick<SourceFile, 'path' | 'text'>;
  /** The latest call, operator or other construct, which names the unknowns that it gives. */
  node: Range = { start: 0, end: 0 };
  /** The latest statement whose value is not used. */
  discarded: Expression | undefined = undefined;
  /** The class or define instance on whose behalf it runs. In a function that is not the scope's container. */
  within: Container;
  /** `$0`, `$1` and so on; null if they are not known. */
  captures: readonly (string | undefined)[] | null = null;
  exits = noExits();
  /** The classes and functions being evaluated. */
  readonly stack: { readonly name: string; readonly path: Condition }[] = [];
  steps: number = BUDGETS.steps;

  // What it has built
  readonly table = new ResourceTable();
  readonly classes = new Map<string, ClassState>();
  readonly included: Included[] = [];
  /** Define instances, and the classes of an ENC, whose bodies are yet to run. */
  queue: Resource[] = [];
  readonly collectors: Collector[] = [];
  readonly realizations: Realization[] = [];
  readonly chains: Chained[] = [];
  readonly overrides: Override[] = [];
  readonly suspects: Suspect[] = [];
  readonly failures: Failed[] = [];
  /** The facts under which no failure is certain. */
  alive: Condition = ALWAYS;
  readonly gaps: Gap[] = [];
  /** The limits that cost a value or a search, and so add nothing to the catalog; each where it was first met. */
  readonly limitsMet = new Map<Budget, Location | undefined>();
  /** Under which something unseen may have declared anything at all. */
  open: Condition = NEVER;
  /** Under which something that it could not follow may have declared classes and defines that are on disk. */
  blind: Condition = NEVER;
  /** Evaluated alone, it took a class's defaults, which a caller might replace. */
  hasAssumed = false;
  /** On a large site whose catalogs are incomplete anyway, the classes that all nodes get. */
  shared: ReadonlySet<string> | undefined = undefined;
  /** How much more code of other classes and defines it may evaluate. */
  code = Infinity;
  /** Evaluated alone, it was declared again by what it includes, so it is only a part of that. */
  isPart = false;
  /** It did not run out of steps. */
  isFinished = false;

  // What it has read
  readonly reached = new Set<string>();
  readonly manifests = new Set<SourceFile>();
  readonly templates = new Set<string>();
  readonly files = new Set<string>();
  readonly hieraKeys = new Set<string>();
  readonly hieraHits: HieraHit[] = [];
  /** What functions that declare nothing gave, by name and arguments. */
  readonly calls = new Map<string, Option>();
  /** Unknowns that are the same whenever they are asked for again. */
  readonly #named = new Map<string, Unknown>();

  constructor(
    readonly analysis: Analysis,
    readonly definitions: Definitions,
    readonly start: Start,
    options: EvaluateOptions,
  ) {
    this.project = analysis.project;
    this.remember = options.remember ?? ((_key, compute) => compute());
    this.file = { path: start.entryPoint.path, text: '' };
    this.facts = new Facts(this, options.facts);
    this.top = new Container({
      kind: 'main',
      name: '',
      when: ALWAYS,
      resource: undefined,
      parent: undefined,
      inherits: undefined,
      definedAt: undefined,
    });
    this.scope = this.within = this.top;
  }

  spend(steps: number): void {
    if ((this.steps -= steps) < 0) throw new StepsSpent();
  }

  locate({ start, end }: Range = this.node): Location {
    return { path: this.file.path, start, end };
  }

  unknown(type?: PuppetType): Unknown {
    return new Unknown(this.locate(), type);
  }

  /** Stands for a value that is past a limit. */
  beyond(budget: Budget, type?: PuppetType): Unknown {
    if (!this.limitsMet.has(budget)) this.limitsMet.set(budget, this.locate());
    return this.unknown(type);
  }

  named(label: string, type?: PuppetType): Unknown {
    let unknown = this.#named.get(label);
    if (!unknown) this.#named.set(label, (unknown = new Unknown(label, type)));
    return unknown;
  }

  unsure(): Condition {
    return this.conditions.unsure(this.locate());
  }

  /** Whether the class's defaults are taken to be replaced, as an ENC that is not seen may do. */
  mayBeGivenArguments({ location }: Signature): boolean {
    return this.start.doubtsDefaults === true && !this.project.isThirdParty(location!.path);
  }

  isPossible(condition: Condition): boolean {
    return condition !== NEVER && (this.alive === ALWAYS || this.conditions.overlap(condition, this.alive));
  }

  /** Evaluates each branch on its own path, and joins the values. Their conditions must exclude each other. */
  branches<Item>(options: Iterable<Option<Item>>, compute: (item: Item) => Value): Value {
    const entry = this.path;
    const results: Option[] = [];
    for (const { when, value: item } of options) {
      this.path = this.conditions.and(entry, when);
      if (when !== ALWAYS && !this.isPossible(this.path)) continue;
      const value = compute(item);
      if (this.path !== NEVER) results.push({ when, value });
    }
    if (results.length === 0) this.path = NEVER;
    else this.resume(entry);
    return choose(this, results);
  }

  /** Goes on with the path that was left, less where the code has exited since. */
  resume(entry: Condition): void {
    const { returned, skipped, broken } = this.exits;
    const { conditions } = this;
    const hasExited = returned !== NEVER || skipped !== NEVER || broken !== NEVER;
    this.path = hasExited ? conditions.without(entry, conditions.or(returned, conditions.or(skipped, broken))) : entry;
  }

  /** Runs the body of a class, define, function or template, which nothing exits but itself. */
  enter<Result>(scope: Scope, file: SourceFile, compute: () => Result): Result {
    const { scope: outerScope, file: outerFile, within, path, captures, exits, node } = this;
    this.scope = scope;
    this.file = file;
    if (scope instanceof Container) this.within = scope;
    this.path = scope.when;
    this.captures = null;
    this.exits = noExits();
    this.manifests.add(file);
    const result = compute();
    const hasFailed = this.path === NEVER && this.exits.returned === NEVER && scope.when === path;
    this.scope = outerScope;
    this.file = outerFile;
    this.within = within;
    this.path = hasFailed && !(this.hasAssumed && scope instanceof Container) ? NEVER : path;
    this.captures = captures;
    this.exits = exits;
    this.node = node;
    return result;
  }

  /** The compilation stops under this condition, as its author intends. */
  fail(when: Condition, message?: Value): void {
    if (when === NEVER) return;
    const alive = this.conditions.and(this.alive, not(this.conditions.forCertain(when)));
    if (alive === NEVER && this.hasAssumed) {
      // Its real callers must give other arguments.
      this.scope.container.isOpen = true;
      return;
    }
    this.alive = alive;
    this.failures.push({ when, at: this.locate(), within: this.within, message });
    this.#noteFailure(when);
  }

  #noteFailure(when: Condition): void {
    for (let scope: Scope | undefined = this.scope; scope; scope = scope.outer) {
      (scope.failures ??= []).push(when);
      if (scope instanceof Container) break;
    }
  }

  /** Notes something that may declare anything, under the condition. */
  gap(kind: Gap['kind'], subject: string, when = this.path, at: Location | null = this.locate()): void {
    this.gaps.push({ kind, subject, at: at ?? undefined });
    this.open = this.conditions.orRoughly(this.open, when);
    if (kind !== 'absent' && kind !== 'exported') this.blind = this.conditions.orRoughly(this.blind, when);
  }
}

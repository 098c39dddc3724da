import type { Analysis } from '@pplint/analysis';
import type { AssumptionName, Cell, Location, Project, SourceFile, Start } from '@pplint/project';
import { type Budget, StepsSpent } from '../budgets.ts';
import type { Body, Definitions } from '../definitions.ts';
import { ALWAYS, type Condition, NEVER } from '../logic/condition.ts';
import type { EvaluateOptions, Fault, FaultDetail, Gap } from '../model.ts';
import type { Policy, Universe } from '../universe.ts';
import { Context } from '../values/context.ts';
import type { Binding, Settings } from '../values/settings.ts';
import { Series } from '../values/symbols.ts';
import type { Option, Title, Unknown } from '../values/value.ts';
import { type ClassState, Container, type Resource } from './container.ts';
import { Facts } from './facts.ts';
import type {
  Arrow,
  ChangeInPlace,
  ClassDeclaration,
  Collector,
  DataHit,
  FoundApart,
  LookupApart,
  Override,
  PrintedGap,
  Realization,
  Stop,
  Suspicion,
  Usage,
} from './records.ts';
import { ResourceTable } from './table.ts';

/** A record, and the container whose code made it. */
export interface Made<Record> {
  readonly what: Record;
  readonly by: Container;
}

export interface Collection {
  /** Each under which it is chosen, if it is declared. */
  readonly collected: Option<Resource>[];
  /** How many resources of the type the collector has looked at. */
  seen: number;
  /** Those of them in which another collector has since set what this one asks about. */
  changed?: Set<Resource> | undefined;
}

/** A suspicion in one catalog. It is judged at the end, when every `fail()` is known. */
export interface Suspect extends Omit<Suspicion, 'detail' | 'isOfCaller'> {
  readonly kind: Fault['kind'];
  readonly within: Container;
  /** The other side, where it has one. */
  readonly also?: Container | undefined;
  /** Called only if it is reported. */
  readonly detail: () => FaultDetail;
}

/** All that a class or define is given. The same invocation and the same answers lead to the same effects. */
export interface Invocation {
  readonly title: Title;
  readonly when: Condition;
  readonly settings: Settings;
  /** It is evaluated alone, and what declares it is not known. */
  readonly isEntry: boolean;
}

/** How a body ended. */
export interface Ending {
  readonly variables: ReadonlyMap<string, Binding>;
  /** It always ends in `fail()`. */
  readonly hasFailed: boolean;
  readonly usage: Usage;
  readonly steps: number;
}

/** Evaluates code. A world orders the bodies, and knows nothing of what is in them. */
export interface Bodies {
  run(world: World, container: Container, body: Body, invocation: Invocation): Ending;
  lookUp(world: World, container: Container, lookup: LookupApart): FoundApart;
}

/** The catalog of one entry point, as it is being built. Bodies reach it only through `operations.ts`. */
export class World extends Context {
  readonly project: Project;
  readonly analysis: Analysis;
  readonly definitions: Definitions;
  readonly facts: Facts;
  /** Hosts that a regex or a role does not stand for, since a comparison takes them apart. */
  otherThan: ReadonlySet<string> | undefined = undefined;
  readonly top = new Container('main', ALWAYS, undefined, undefined);

  // What it has built
  readonly table = new ResourceTable();
  readonly classes = new Map<string, ClassState>();
  readonly included: (Made<ClassDeclaration> & { readonly state: ClassState })[] = [];
  /** Define instances, and the classes of an ENC, whose bodies are yet to run. */
  queue: Resource[] = [];
  readonly collectors = new Map<Collector, Collection>();
  readonly realizations: Made<Realization>[] = [];
  readonly arrows: Made<Arrow>[] = [];
  readonly overrides: Made<Override>[] = [];
  readonly changesInPlace: ChangeInPlace[] = [];
  readonly suspects: Suspect[] = [];
  readonly failures: Made<Stop>[] = [];
  /** The facts under which no failure is certain. */
  alive: Condition = ALWAYS;
  #overlapsAlive: Map<Condition, boolean> | undefined;

  // What it could not see
  readonly gaps: Gap[] = [];
  /** The unseen code that bodies have met. It is filled only for a comparison of revisions. */
  readonly printedGaps: PrintedGap[] = [];
  /** The limits that cost a value or a search, and so add nothing to the catalog; each where it was first met. */
  readonly limitsMet = new Map<Budget, Location | undefined>();
  /** Under which something unseen may have declared anything at all. */
  open: Condition = NEVER;
  /** Under which something that it could not follow may have declared classes and defines that are on disk. */
  blind: Condition = NEVER;
  /** Evaluated alone, it took a class's defaults, which a caller might replace. */
  hasAssumed = false;
  /** What the lookups of each body took for granted, and the user has not confirmed. */
  readonly assumed = new Map<Container, readonly AssumptionName[]>();
  /** Evaluated alone, it was declared again by what it includes, so it is only a part of that. */
  isPart = false;
  /** It did not run out of steps. */
  isFinished = false;
  /** How many classes are being evaluated inside one another. */
  depth = 0;

  // What it has read
  readonly reached = new Set<Body>();
  readonly usages: Usage[] = [];
  readonly dataHits: DataHit[] = [];
  /** The facts on which a Hiera level depends. */
  readonly selectors = new Set<Unknown>();
  /** They stand for the files that its bodies read, now or when they were first evaluated. */
  readonly cells = new Set<Cell>();

  constructor(
    readonly universe: Universe,
    readonly policy: Policy,
    readonly start: Start,
    readonly bodies: Bodies,
    options: EvaluateOptions,
  ) {
    super(universe.conditions, start.entryPoint.path);
    this.project = universe.project;
    this.analysis = universe.analysis;
    this.definitions = universe.definitions;
    this.facts = new Facts(universe, start, options.facts);
  }

  protected isAlive(condition: Condition): boolean {
    if (!this.#overlapsAlive) return true;
    let overlaps = this.#overlapsAlive.get(condition);
    if (overlaps === undefined)
      this.#overlapsAlive.set(condition, (overlaps = this.conditions.overlap(condition, this.alive)));
    return overlaps;
  }

  protected openSeries(): Series {
    // It asks about resources that exist already, so its questions go on top of their conditions.
    return this.universe.symbols.seriesOf('', () => new Series(0, Infinity));
  }

  noteLimit(budget: Budget, at: Location | undefined = this.locate()): void {
    if (!this.limitsMet.has(budget)) this.limitsMet.set(budget, at);
  }

  giveUp(): never {
    throw new StepsSpent();
  }

  /** Where a default was only assumed, a failure that is certain shows that the real argument is another. */
  get passesOverFailure(): boolean {
    return this.hasAssumed || (this.policy.unseen === 'assumed' && this.project.hiera.mayChangeValues());
  }

  /** False if it is passed over. */
  fail(stop: Stop, by: Container): boolean {
    const alive = this.conditions.without(this.alive, this.conditions.forCertain(stop.when));
    if (alive !== NEVER || !this.hasAssumed) this.failures.push({ what: stop, by });
    if (alive === NEVER && by.code && this.passesOverFailure) {
      by.isOpen = true;
      return false;
    }
    if (alive !== this.alive) this.#overlapsAlive = this.universe.overlapsWith(alive);
    this.alive = alive;
    return true;
  }

  /** Notes something that may declare anything, under the condition. */
  gap(kind: Gap['kind'], subject: string, when: Condition, at: Location | undefined): void {
    this.gaps.push({ kind, subject, at });
    const isByEnc = kind === 'callers' && this.start.isByUnseenEnc;
    if (isByEnc && this.project.isConfirmed('enc')) return;
    this.open = this.conditions.orRoughly(this.open, when);
    // Where a site keeps its parameters in Hiera, its ENC is assumed to give none.
    if (isByEnc && this.policy.unseen === 'assumed' && this.project.hiera.sources().length > 0) return;
    if (kind !== 'absent' && kind !== 'exported') this.blind = this.conditions.orRoughly(this.blind, when);
  }

  suspect({ at, detail, when, reach, proof, value }: Suspicion, within: Container): void {
    if (when !== NEVER)
      this.suspects.push({ kind: detail.kind, at, when, reach, proof, value, within, detail: () => detail });
  }

  /** Takes in what a body read, and the steps that it took. */
  finish(container: Container, { usage, steps }: Ending): void {
    container.isFinished = true;
    container.usage = usage;
    this.usages.push(usage);
    if (usage.assumed) this.assumed.set(container, usage.assumed);
    this.spend(steps);
  }
}

/** The files whose code was evaluated. */
export function manifestsOf({ usages }: World): Set<SourceFile> {
  const files = new Set<SourceFile>();
  for (const { manifests } of usages) for (const file of manifests) files.add(file);
  return files;
}

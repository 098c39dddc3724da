import type { Analysis, FunctionSignature } from '@pplint/analysis';
import type { Expression, Range } from '@pplint/grammar';
import { normalName } from '@pplint/grammar/names';
import type { Location, Project, SourceFile } from '@pplint/project';
import type { Budget } from '../budgets.ts';
import type { Body, Definitions, ParameterInfo } from '../definitions.ts';
import { type Condition, NEVER } from '../logic/condition.ts';
import type { Channel, Operation } from '../memo/trace.ts';
import type { FaultDetail, FaultOf, Gap, Inclusion } from '../model.ts';
import type { Policy, Universe } from '../universe.ts';
import { Context } from '../values/context.ts';
import type { Binding, Settings } from '../values/settings.ts';
import type { Series } from '../values/symbols.ts';
import type { Trail } from '../values/trail.ts';
import type { Option, Transformed, Value } from '../values/value.ts';
import { ASK, DO, type Seat } from '../world/operations.ts';
import { type LookupRequest, type Suspicion, Usage } from '../world/records.ts';
import type { EppOutput } from './epp-output.ts';
import { RuntimeScope } from './scope.ts';

/** Where `return`, `next` and `break` have been called, and with what. */
export class Exits {
  returned: Condition = NEVER;
  skipped: Condition = NEVER;
  broken: Condition = NEVER;
  readonly returns: Option[] = [];
  skips: Option[] = [];
  /** How many lambdas are running. */
  lambdas = 0;
}

/** The trail of a body. Each expression is a step, which comes from its operands and from the files that it uses. */
export interface CodeTrail extends Trail {
  /** Whether the expression is yet to be given to `follow`, which evaluates it. */
  wants(node: Expression): boolean;
  follow(node: Expression): Value;
  openLookup(request: LookupRequest): void;
  openParameter(parameter: ParameterInfo, settings: Settings, isOfClass: boolean): void;
}

/** Hears what a body computes, for an editor. A check has none. */
export interface Journal {
  /** On the frame's path. */
  assigned(name: string, value: Value, range: Range): void;
  /** Under the option's condition, a parameter that is about to be assigned gets its value from there. */
  offered(
    parameter: ParameterInfo,
    option: Option,
    origin: FaultOf<'parameterType'>['origin'],
    settings: Settings,
  ): void;
  lookedUp(key: string): void;
  rendered(path: string, text: Value): void;
}

/** What a frame evaluates with. It is handed in, so that functions need not import the expressions that call them. */
export interface Interpreter {
  readonly universe: Universe;
  readonly policy: Policy;
  readonly trailOf: ((frame: Frame) => CodeTrail) | undefined;
  readonly journalOf: ((frame: Frame) => Journal) | undefined;
  evaluate(frame: Frame, node: Expression): Value;
  /** Gives the value of the last statement, if `isValueUsed`. */
  evaluateAll(frame: Frame, statements: readonly Expression[], isValueUsed?: boolean): Value;
  /** A function that is written in Puppet. */
  callFunction(frame: Frame, signature: FunctionSignature, values: readonly Value[]): Value;
  /** Any function, for Ruby that calls it at that place. */
  callByName(frame: Frame, name: string, values: readonly Value[], at: Range): Value;
}

export interface FrameDetails {
  readonly kind: 'main' | 'node' | 'class' | 'define' | 'function' | 'outside';
  /** Undefined where there are several, or none. */
  readonly file: SourceFile | undefined;
  readonly when: Condition;
  /** For a class or defined type. */
  readonly body?: Body | undefined;
  readonly series: () => Series;
}

/** The body has matched nothing itself. */
export const NO_MATCH: readonly string[] = [];

/** Ends one body that has taken too many steps. */
export class OutOfSteps extends Error {}

/** The evaluation of one body. It has no catalog: all that it learns of one, and does to one, goes through `ask`. */
export class Frame extends Context {
  readonly universe: Universe;
  readonly policy: Policy;
  readonly project: Project;
  readonly analysis: Analysis;
  readonly definitions: Definitions;
  readonly usage = new Usage();
  declare trail: CodeTrail | undefined;
  readonly journal: Journal | undefined;
  /** The body's own scope. */
  readonly root: RuntimeScope;
  scope: RuntimeScope;
  file!: SourceFile;
  /** The latest statement whose value is not used. */
  discarded: Expression | undefined = undefined;
  /** The first argument of the latest call, or the value of a `source`, whose text is checked. */
  argument: Expression | undefined = undefined;
  /** `$0`, `$1` and so on; null if they are not known. */
  captures: (readonly (string | undefined)[] & { readonly input?: string }) | null = NO_MATCH;
  exits = new Exits();
  /** The functions and templates being evaluated, and the scope of the code that called each. */
  readonly stack: { readonly name: string; readonly path: Condition; readonly caller?: RuntimeScope }[] = [];
  /** The text so far of the EPP template being evaluated. */
  output: EppOutput | undefined = undefined;
  #channel: Channel<Seat> | undefined;
  /** The assignments that other bodies could read, and that the catalog has not been told of. */
  #unpublished: [string, Binding][] | undefined;
  #publishedFailures = 0;

  constructor(
    readonly interpreter: Interpreter,
    channel: Channel<Seat>,
    readonly details: FrameDetails,
  ) {
    const { universe, policy } = interpreter;
    const { kind, file, when } = details;
    super(universe.conditions, '');
    this.universe = universe;
    this.policy = policy;
    this.project = universe.project;
    this.analysis = universe.analysis;
    this.definitions = universe.definitions;
    this.#channel = channel;
    this.#unpublished = kind === 'main' || kind === 'node' || kind === 'class' ? [] : undefined;
    this.root = this.scope = new RuntimeScope(when, undefined, kind === 'function');
    this.path = when;
    if (file) this.moveTo(file);
    this.trail = interpreter.trailOf?.(this);
    this.journal = interpreter.journalOf?.(this);
  }

  /** The class whose code is running. Empty for other code. */
  get className(): string {
    return this.details.kind === 'class' && !this.scope.isAtTop ? this.details.body!.name : '';
  }

  /** The running code is that of a class which inherits another. */
  get hasParent(): boolean {
    const node = this.scope.isAtTop ? undefined : this.details.body?.node;
    return node?.type === 'ClassDefinition' && node.parent !== undefined;
  }

  /** It can get no further, and has not returned. */
  get hasFailed(): boolean {
    return this.path === NEVER && this.exits.returned === NEVER;
  }

  ask<Argument, Answer>(operation: Operation<Seat, Argument, Answer>, argument: Argument): Answer {
    return this.#channel!.ask(operation, argument);
  }

  /** A closure in a shared value may keep the frame, and that must not keep a catalog. */
  end(): void {
    this.publish();
    this.#channel = undefined;
  }

  evaluate(node: Expression): Value {
    return this.interpreter.evaluate(this, node);
  }

  evaluateAll(statements: readonly Expression[], isValueUsed = false): Value {
    return this.interpreter.evaluateAll(this, statements, isValueUsed);
  }

  protected isAlive(condition: Condition): boolean {
    return this.ask(ASK.isAlive, condition);
  }

  protected openSeries(): Series {
    return this.details.series();
  }

  protected noteLimit(budget: Budget): void {
    this.ask(DO.noteLimit, { budget, at: this.locate() });
  }

  protected override noteTransformed(transformed: Transformed): void {
    this.usage.transformed.push(transformed);
  }

  giveUp(): never {
    throw new OutOfSteps();
  }

  /** Less where the code has exited since. */
  override resume(entry: Condition): void {
    const { returned, skipped, broken } = this.exits;
    const { conditions } = this;
    const hasExited = returned !== NEVER || skipped !== NEVER || broken !== NEVER;
    this.path = hasExited ? conditions.without(entry, conditions.or(returned, conditions.or(skipped, broken))) : entry;
  }

  moveTo(file: SourceFile): void {
    this.file = file;
    this.filePath = file.path;
    if (!this.usage.manifests.includes(file)) this.usage.manifests.push(file);
  }

  /** Runs a function or a template, which nothing exits but itself. It sees `outer`, or else only the top scope. */
  enter<Result>(name: string, file: SourceFile, when: Condition, compute: () => Result, outer?: RuntimeScope): Result {
    const { scope, file: outerFile, filePath, path, captures, exits, node } = this;
    this.stack.push({ name, path: when, caller: scope });
    this.scope = new RuntimeScope(when, outer, outer?.isAtTop ?? true);
    if (!outer) {
      this.scope.seesNode = file.dialect === 'epp' && (!scope.isAtTop || scope.seesNode);
      this.moveTo(file);
    }
    this.path = when;
    this.captures = null;
    this.exits = new Exits();
    const result = compute();
    this.path = this.hasFailed && when === path ? NEVER : path;
    this.stack.pop();
    this.scope = scope;
    this.file = outerFile;
    this.filePath = filePath;
    this.captures = captures;
    this.exits = exits;
    this.node = node;
    return result;
  }

  set(name: string, binding: Binding): void {
    this.scope.variables.set(name, binding);
    if (this.scope === this.root) this.#unpublished?.push([name, binding]);
  }

  /** Sets a parameter, or another variable that has a value throughout the scope. */
  bind(name: string, value: Value, range: Range): void {
    this.journal?.assigned(name, value, range);
    this.set(name, { value, when: this.scope.when, path: this.filePath, range });
  }

  /** Lets other code see what the body has assigned so far. */
  publish(): void {
    const bindings = this.#unpublished;
    const failures = this.root.failures;
    if (!bindings || (bindings.length === 0 && (failures?.length ?? 0) === this.#publishedFailures)) return;
    this.#unpublished = [];
    this.#publishedFailures = failures?.length ?? 0;
    this.ask(DO.assign, { bindings, failures: failures?.slice() });
  }

  /** Puts the class in the catalog, and gives its name. With `settings`, the declaration is resource-like. */
  declareClass(name: string, how: Inclusion['how'], when: Condition, at: Location, settings?: Settings): string {
    this.ask(DO.declareClass, { name, how, when, at, settings, isAtTop: this.scope.isAtTop, made: undefined });
    return normalName(name);
  }

  /** The compilation stops under this condition, as its author intends. */
  fail(when: Condition, message?: Value): void {
    if (when === NEVER || !this.ask(DO.fail, { when, at: this.locate(), message })) return;
    for (let scope: RuntimeScope | undefined = this.scope; scope; scope = scope.outer)
      (scope.failures ??= []).push(when);
  }

  /** Notes something that may declare anything, under the condition. */
  gap(kind: Gap['kind'], subject: string, when = this.path, at = this.locate()): void {
    this.ask(DO.gap, { kind, subject, when, at });
    if (this.trail) this.ask(DO.noteUnseen, { kind, subject, when, at, print: this.trail.next() });
  }

  /** Records a fault of the code being evaluated. */
  suspect(
    at: Location,
    detail: FaultDetail,
    when = this.path,
    more?: Pick<Suspicion, 'proof' | 'value' | 'isOfCaller'>,
  ): void {
    const value = 'name' in detail ? detail.name : undefined;
    if (when !== NEVER) this.ask(DO.suspect, { at, detail, when, reach: this.path, value, ...more });
  }
}

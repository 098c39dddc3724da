// One run of a Ruby program over the evaluator's values. It has no file, process or network to reach.
import type { PuppetType } from '@pplint/analysis';
import type { RubyNode } from '@pplint/project/ruby';
import type { Frame } from '../body/frame.ts';
import { type Budget, BUDGETS } from '../budgets.ts';
import { type Condition, NEVER } from '../logic/condition.ts';
import type { Refusal } from '../model.ts';
import type { Output } from '../values/output.ts';
import type { Computed, Option, Value } from '../values/value.ts';
import { type Effects, effectsOf } from './effects.ts';
import { Locals } from './locals.ts';
import { type Block, Constant, type Message, type Mutable, RubySymbol } from './objects.ts';

/** Ends a run that cannot be followed any further. */
export class GiveUp extends Error {
  constructor(readonly budget?: Budget) {
    super();
  }
}

/** Leaves the code that has raised an error, for the `rescue` that takes it. */
export class Rescued extends Error {}

/** A `rescue`, and how things stood where it began. */
interface Guard {
  readonly path: Condition;
  readonly doubts: number;
  catches(className: string | undefined): boolean;
}

/** What Puppet gives the code, which differs for a template, a function and a type. */
export interface Host {
  /** The first step that cannot be followed ends the run. */
  readonly isExact: boolean;
  /** Makes the node the one that names the next unknown. */
  moveTo(run: Run, node: RubyNode): void;
  readInstanceVariable(run: Run, name: string, node: RubyNode): Value;
  /** Whether printing it can show no fault. Left unread, it lets nodes that differ in it share the body. */
  isHarmless?(run: Run, printed: RubyNode): boolean;
  /** A method of `self`. */
  answer(run: Run, message: Message): Computed;
  /** Ruby stops at these values. */
  refuse(run: Run, at: RubyNode, refusal: Refusal, values: readonly Value[]): void;
  /** The code calls `raise`. */
  raise(run: Run, message: Value): void;
}

/** What a run evaluates with. It is handed in, so that methods need not import the expressions that call them. */
export interface Machine {
  evaluate(run: Run, node: RubyNode | null): Value;
  send(run: Run, receiver: Value, message: Omit<Message, 'values'>): Value;
}

/** The name under which the latest match of a regex is kept. */
export const LAST_MATCH = '$~';

export class Run {
  readonly effects: Effects;
  /** Under which the program runs. */
  readonly when: Condition;
  readonly outermost: Locals;
  locals: Locals;
  /** The instance variables that have been read or assigned, and the latest match. */
  readonly instance: Locals;
  /** Puppet's variables, each as it was and as the code may have changed it in place. */
  readonly lent = new Map<string, { readonly original: Value; readonly held: Value }>();
  readonly methods = new Map<string, RubyNode<'Def'>>();
  /** The code that gives each its value. */
  readonly constants = new Map<string, RubyNode>();
  /** A template's text so far. Undefined for other code, and where the text is not wanted. */
  output: Output | undefined = undefined;
  /** The methods that are running. */
  readonly stack: RubyNode[] = [];
  /** The values given to `break` in the blocks of the call under way. */
  breaks: Option[] = [];
  /** The nearest `rescue` around the code. */
  guard: Guard | undefined = undefined;
  /** How often the code has done what could raise an error, for all that is known. */
  doubts = 0;
  /** The code has loaded a library that may add methods to Ruby's own classes. */
  mayBePatched = false;
  /** How many expressions are being evaluated. */
  depth = 0;
  readonly #lastStep: number;
  readonly #symbols = new Map<string, RubySymbol>();
  readonly #classes = new Map<string, Constant>();

  constructor(
    readonly machine: Machine,
    readonly frame: Frame,
    readonly host: Host,
    readonly program: RubyNode,
  ) {
    this.effects = effectsOf(program);
    this.when = frame.path;
    this.locals = this.outermost = new Locals(frame.path);
    this.instance = new Locals(frame.path);
    this.#lastStep = frame.steps - (host.isExact ? BUDGETS.pluginSteps : BUDGETS.rubySteps);
  }

  evaluate(node: RubyNode | null): Value {
    if (this.frame.path === NEVER) return undefined;
    this.#descend();
    const value = this.machine.evaluate(this, node);
    this.depth--;
    return value;
  }

  /** For recursion that does not pass through `evaluate`. */
  nested<Result>(compute: () => Result): Result {
    this.#descend();
    const result = compute();
    this.depth--;
    return result;
  }

  #descend(): void {
    this.spend(1);
    if (++this.depth > BUDGETS.rubyNesting) throw new GiveUp('rubyNesting');
  }

  /** Calls another method, as a part of the call under way. */
  send(
    { node }: Pick<Message, 'node'>,
    receiver: Value,
    name: string,
    given: readonly Value[] = [],
    block?: Block,
  ): Value {
    return this.machine.send(this, receiver, { name, node, given, block });
  }

  spend(steps: number): void {
    this.frame.spend(steps);
    if (this.frame.steps < this.#lastStep) throw new GiveUp('rubySteps');
  }

  /** The result of something that is not followed. */
  unknown(type?: PuppetType): Value {
    this.doubt();
    return this.frame.unknown(type);
  }

  doubt(): void {
    if (this.host.isExact) throw new GiveUp();
    this.doubts++;
  }

  /** Reports that Ruby stops here, and gives a value from which no further fault follows. */
  refuse(at: RubyNode, refusal: Refusal | string, values: readonly Value[], className?: string): Value {
    if (this.guard) return this.raiseToGuard(className);
    this.host.refuse(this, at, typeof refusal === 'string' ? { message: refusal } : refusal, values);
    return this.unknown();
  }

  /** Goes on with an unknown, unless the `rescue` is certain to get this very error. */
  raiseToGuard(className: string | undefined): Value {
    const { path, doubts, catches } = this.guard!;
    if (path === this.frame.path && doubts === this.doubts && catches(className)) throw new Rescued();
    return this.unknown();
  }

  symbol(name: string): RubySymbol {
    if (!this.#symbols.has(name)) this.#symbols.set(name, new RubySymbol(name));
    return this.#symbols.get(name)!;
  }

  constant(name: string): Constant {
    if (!this.#classes.has(name)) this.#classes.set(name, new Constant(name));
    return this.#classes.get(name)!;
  }
}

/** A method, given what its receiver holds now. UNSURE, before it has run a block or changed anything, makes it unknown. */
export type Method<Self> = (run: Run, self: Self, message: Message, holder: Mutable | undefined) => Computed;

export type Methods<Self> = Readonly<Record<string, Method<Self>>>;

// An evaluation as nested steps. A new unknown comes from its step: what kind it is, and all that it has come by so far.
import type { Condition } from '../logic/condition.ts';
import type { Context } from '../values/context.ts';
import type { Trail } from '../values/trail.ts';
import type { Value } from '../values/value.ts';
import { digestOfAll, type Prints } from './prints.ts';

/** Most steps make no unknown, so nothing is digested until one does. */
export class Step {
  readonly inputs: (Value | (() => unknown))[] = [];
  #digest: string;
  #digested = 0;
  made = 0;

  constructor(
    kind: string,
    /** Under which it began. */
    readonly path: Condition,
  ) {
    this.#digest = kind;
  }

  digest(prints: Prints): string {
    const news = this.inputs.slice(this.#digested).map((it) => (typeof it === 'function' ? it() : prints.of(it)));
    this.#digested = this.inputs.length;
    if (news.length > 0) this.#digest = digestOfAll(this.#digest, news);
    return this.#digest;
  }
}

export class Steps<Where extends Context = Context> implements Trail {
  protected readonly context: Where;
  protected readonly prints: Prints;
  protected readonly stack: Step[];

  constructor(context: Where, prints: Prints) {
    this.context = context;
    this.prints = prints;
    this.stack = [new Step('', context.path)];
  }

  protected get step(): Step {
    return this.stack.at(-1)!;
  }

  next(): string {
    const { step, prints, context } = this;
    // A step that takes a choice apart makes an unknown for each option.
    const branch = context.path === step.path ? '' : prints.ofCondition(context.path);
    return digestOfAll(step.digest(prints), branch, step.made++);
  }

  of(value: Value): string {
    return this.prints.of(value);
  }

  add(...values: Value[]): void {
    this.step.inputs.push(...values);
  }

  open(kind: string, ...values: Value[]): void {
    this.stack.push(new Step(kind, this.context.path));
    this.add(...values);
  }

  close(): void {
    this.stack.pop();
  }
}

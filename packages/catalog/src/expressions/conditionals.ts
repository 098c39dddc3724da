import { matchRegex } from '@pplint/analysis';
import type { Block, Case, Expression, If, Selector, Unless } from '@pplint/grammar';
import type { Frame } from '../body/frame.ts';
import { refuse } from '../body/refusals.ts';
import { ALWAYS, type Condition, NEVER, not } from '../logic/condition.ts';
import { choose } from '../values/choices.ts';
import { describe } from '../values/sorts.ts';
import { matchesLabel } from '../values/tests.ts';
import { DEFAULT, type Option, Regex, type Value } from '../values/value.ts';
import { evaluate, evaluateAll } from './evaluate.ts';
import { evaluateItems } from './literals.ts';
import { evaluateTest } from './operators.ts';

/** Takes the branches of one conditional in turn, each where no earlier one was taken. */
class Branches {
  /** Under which no branch has been taken so far. */
  rest: Condition = ALWAYS;
  readonly #entry: Condition;
  readonly #captures: Frame['captures'];
  readonly #results: Option[] = [];

  constructor(
    readonly frame: Frame,
    readonly isValueUsed: boolean,
  ) {
    this.#entry = frame.path;
    this.#captures = frame.captures;
  }

  /** Moves to where the next test is made. False if nothing gets there. */
  get isOpen(): boolean {
    const { frame } = this;
    if (this.rest === NEVER) return false;
    frame.path = frame.conditions.and(this.#entry, this.rest);
    return this.rest === ALWAYS ? frame.path !== NEVER : frame.isPossible(frame.path);
  }

  take(holds: Condition, body: Block | Expression | undefined): void {
    const { frame } = this;
    const when = frame.conditions.and(this.rest, holds);
    this.rest = frame.conditions.without(this.rest, holds);
    if (when === NEVER || frame.path === NEVER) return;
    frame.path = frame.conditions.and(this.#entry, when);
    if (when !== ALWAYS && !frame.isPossible(frame.path)) return;
    const value =
      body && (body.type === 'Block' ? evaluateAll(frame, body.statements, this.isValueUsed) : evaluate(frame, body));
    if (frame.path !== NEVER) this.#results.push({ when, value });
  }

  join(): Value {
    const { frame } = this;
    frame.captures = this.#captures;
    if (this.#results.length === 0) frame.path = NEVER;
    else frame.resume(this.#entry);
    return this.isValueUsed ? choose(frame, this.#results) : undefined;
  }
}

export function evaluateIf(frame: Frame, node: If | Unless): Value {
  const isValueUsed = frame.discarded !== node;
  const branches = new Branches(frame, isValueUsed);
  const holds = evaluateTest(frame, node.test);
  branches.take(node.type === 'If' ? holds : not(holds), node.body);
  if (node.type === 'If') {
    for (const { test, body } of node.elsifs) if (branches.isOpen) branches.take(evaluateTest(frame, test), body);
  }
  if (branches.isOpen) branches.take(ALWAYS, node.otherwise?.body);
  return branches.join();
}

function testLabels(frame: Frame, subject: Value, nodes: readonly Expression[]): [Condition, isDefault: boolean] {
  const labels = evaluateItems(frame, nodes);
  if (!labels) {
    frame.captures = null;
    return [frame.unsure(), false];
  }
  let holds = NEVER;
  for (const label of labels) {
    if (label === DEFAULT || holds === ALWAYS) continue;
    holds = frame.conditions.or(holds, matchesLabel(frame, subject, label));
    if (label instanceof Regex)
      frame.captures = (typeof subject === 'string' && matchRegex(label.pattern, subject)) || null;
    else if (typeof label === 'object') frame.captures = null;
  }
  return [holds, labels.includes(DEFAULT)];
}

export function evaluateCase(frame: Frame, node: Case): Value {
  const isValueUsed = frame.discarded !== node;
  const subject = evaluate(frame, node.subject);
  const branches = new Branches(frame, isValueUsed);
  let fallback: Block | undefined;
  for (const { labels, body } of node.options) {
    if (!branches.isOpen) break;
    frame.node = node.subject;
    const [holds, isDefault] = testLabels(frame, subject, labels);
    if (isDefault) fallback = body;
    branches.take(holds, body);
  }
  if (branches.isOpen) branches.take(ALWAYS, fallback);
  return branches.join();
}

function unmatched(frame: Frame, node: Selector, subject: Value): Value {
  const refusal = { message: `the selector has no entry for ${describe(subject)}`, help: 'add one, or a default' };
  refuse(frame, 'operation', node.subject, refusal, [subject]);
  frame.node = node;
  return frame.unknown();
}

export function evaluateSelector(frame: Frame, node: Selector): Value {
  const subject = evaluate(frame, node.subject);
  const branches = new Branches(frame, true);
  let fallback: Expression | undefined;
  for (const { key, value } of node.entries) {
    if (!branches.isOpen) break;
    frame.node = node.subject;
    const [holds, isDefault] = testLabels(frame, subject, [key]);
    if (isDefault) fallback = value;
    branches.take(holds, value);
  }
  if (branches.isOpen) {
    // Without a default, facts that match nothing stop the compilation, as its author accepts.
    if (fallback) branches.take(ALWAYS, fallback);
    else if (branches.rest === ALWAYS) return unmatched(frame, node, subject);
    else frame.fail(frame.path);
  }
  return branches.join();
}

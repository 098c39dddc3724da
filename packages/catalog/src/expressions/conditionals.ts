import { matchRegex } from '@pplint/analysis';
import type { Block, Case, Expression, If, Selector, Unless } from '@pplint/grammar';
import type { Evaluation } from '../evaluation.ts';
import { ALWAYS, type Condition, NEVER, not } from '../logic/conditions.ts';
import { choose } from '../values/choices.ts';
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
  readonly #captures: Evaluation['captures'];
  readonly #results: Option[] = [];

  constructor(
    readonly run: Evaluation,
    readonly isValueUsed: boolean,
  ) {
    this.#entry = run.path;
    this.#captures = run.captures;
  }

  /** Moves to where the next test is made. False if nothing gets there. */
  get isOpen(): boolean {
    const { run } = this;
    if (this.rest === NEVER) return false;
    run.path = run.conditions.and(this.#entry, this.rest);
    return this.rest === ALWAYS ? run.path !== NEVER : run.isPossible(run.path);
  }

  take(holds: Condition, body: Block | Expression | undefined): void {
    const { run } = this;
    const when = run.conditions.and(this.rest, holds);
    this.rest = run.conditions.without(this.rest, holds);
    if (when === NEVER || run.path === NEVER) return;
    run.path = run.conditions.and(this.#entry, when);
    if (when !== ALWAYS && !run.isPossible(run.path)) return;
    const value =
      body && (body.type === 'Block' ? evaluateAll(run, body.statements, this.isValueUsed) : evaluate(run, body));
    if (run.path !== NEVER) this.#results.push({ when, value });
  }

  join(): Value {
    const { run } = this;
    run.captures = this.#captures;
    if (this.#results.length === 0) run.path = NEVER;
    else run.resume(this.#entry);
    return this.isValueUsed ? choose(run, this.#results) : undefined;
  }
}

export function evaluateIf(run: Evaluation, node: If | Unless): Value {
  const isValueUsed = run.discarded !== node;
  const branches = new Branches(run, isValueUsed);
  const holds = evaluateTest(run, node.test);
  branches.take(node.type === 'If' ? holds : not(holds), node.body);
  if (node.type === 'If') {
    for (const { test, body } of node.elsifs) if (branches.isOpen) branches.take(evaluateTest(run, test), body);
  }
  if (branches.isOpen) branches.take(ALWAYS, node.otherwise?.body);
  return branches.join();
}

function testLabels(run: Evaluation, subject: Value, nodes: readonly Expression[]): [Condition, isDefault: boolean] {
  const labels = evaluateItems(run, nodes);
  if (!labels) return [run.unsure(), false];
  let holds = NEVER;
  for (const label of labels) {
    if (label === DEFAULT || holds === ALWAYS) continue;
    holds = run.conditions.or(holds, matchesLabel(run, subject, label));
    if (label instanceof Regex)
      run.captures = (typeof subject === 'string' && matchRegex(label.pattern, subject)) || null;
  }
  return [holds, labels.includes(DEFAULT)];
}

export function evaluateCase(run: Evaluation, node: Case): Value {
  const isValueUsed = run.discarded !== node;
  const subject = evaluate(run, node.subject);
  const branches = new Branches(run, isValueUsed);
  let fallback: Block | undefined;
  for (const { labels, body } of node.options) {
    if (!branches.isOpen) break;
    run.node = node.subject;
    const [holds, isDefault] = testLabels(run, subject, labels);
    if (isDefault) fallback = body;
    branches.take(holds, body);
  }
  if (branches.isOpen) branches.take(ALWAYS, fallback);
  return branches.join();
}

export function evaluateSelector(run: Evaluation, node: Selector): Value {
  const subject = evaluate(run, node.subject);
  const branches = new Branches(run, true);
  let fallback: Expression | undefined;
  for (const { key, value } of node.entries) {
    if (!branches.isOpen) break;
    run.node = node.subject;
    const [holds, isDefault] = testLabels(run, subject, [key]);
    if (isDefault) fallback = value;
    branches.take(holds, value);
  }
  if (branches.isOpen) {
    // Without a default, a value that matches nothing stops the compilation, as its author accepts.
    if (fallback) branches.take(ALWAYS, fallback);
    else run.fail(run.path);
  }
  return branches.join();
}

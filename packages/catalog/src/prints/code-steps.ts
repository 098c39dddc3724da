// The steps of a body. Nothing that makes an unknown has to know of them: it comes from the expression being evaluated,
// whose operands, function, templates and data are all noted here.
import { argumentsOf, calledName } from '@pplint/analysis';
import type { Call, Expression, Lambda, MethodCall, Node } from '@pplint/grammar';
import type { CodeTrail, Frame } from '../body/frame.ts';
import type { ParameterInfo } from '../definitions.ts';
import { type Settings, unseenIn } from '../values/settings.ts';
import { typeOf } from '../values/types.ts';
import { isKnown, type Value } from '../values/value.ts';
import type { LookupRequest } from '../world/records.ts';
import { printOfKey } from './lookups.ts';
import { Mentions } from './mentions.ts';
import { digestOfAll, printsOf } from './prints.ts';
import { Step, Steps } from './steps.ts';

/** What a step does with its operands. It has no variable's name, so that renaming one changes nothing. */
function kindOf(node: Node): string {
  switch (node.type) {
    case 'Call':
    case 'MethodCall':
      return `${calledName(node) ?? 'new'}(${node.lambda?.parameters.items.length})`;
    case 'Binary':
    case 'Unary':
      return node.operator;
    case 'Number':
      return node.raw;
    case 'Access':
      return node.target.type === 'TypeName' ? `${node.target.value}[]` : '[]';
    case 'Variable':
      return isCapture(node) ? `$${node.name}` : '$';
    default:
      return node.type;
  }
}

const isCapture = (node: Node): boolean => node.type === 'Variable' && /^\d/.test(node.name);
const isMatch = (node: Node): boolean => node.type === 'Binary' && /~|in/.test(node.operator);
const isBranching = ({ type }: Node): boolean => /^(?:If|Unless|Case|Selector)$/.test(type);

class CodeStep extends Step {
  node: Expression | undefined;
  /** What it rests on beside its operands. Finding that out evaluates code, so it is done at most once. */
  basis: (() => unknown) | undefined;
  /** The values of the expressions in it, in their order. */
  readonly operands: Value[] = [];
  hasRunLambda = false;
}

export class CodeSteps extends Steps<Frame> implements CodeTrail {
  #entering: Expression | undefined;
  #lastMatch: Step | undefined;

  constructor(frame: Frame) {
    super(frame, printsOf(frame.universe));
  }

  wants(node: Expression): boolean {
    if (this.#entering !== node) return true;
    this.#entering = undefined;
    return false;
  }

  follow(node: Expression): Value {
    const { context: frame, stack, prints } = this;
    const outer = this.step;
    const depth = stack.length;
    const isDiscarded = frame.discarded === node;
    const step = this.#begin(kindOf(node));
    step.node = node;
    if (node.type === 'Call' || node.type === 'MethodCall') this.#setBasis(step, () => this.#basisOfCall(node, step));
    if (isCapture(node)) this.#addMatches(step);
    let value: Value;
    try {
      this.#entering = node;
      value = frame.evaluate(node);
      if ('lambda' in node && node.lambda && step.made > 0 && !step.hasRunLambda && !isKnown(value))
        value = this.#withLambda(value, node.lambda);
    } finally {
      stack.length = depth;
    }

    if (isMatch(node)) this.#lastMatch = step;
    const { lambda } = (outer instanceof CodeStep ? (outer.node ?? {}) : {}) as Partial<Call>;
    if (lambda && node.start >= lambda.body.start && node.end <= lambda.body.end)
      (outer as CodeStep).hasRunLambda = true;
    // After `next` or `return`, the value leaves by another way.
    const hasExited = frame.path !== step.path;
    if (isDiscarded && !hasExited) return value;
    if (step.path !== outer.path) outer.inputs.push(() => prints.ofCondition(step.path));
    outer.inputs.push(hasExited ? () => step.digest(prints) : value);
    if (hasExited) outer.inputs.push(value);
    if (outer instanceof CodeStep) outer.operands.push(value);
    return value;
  }

  override next(): string {
    const { step, context: frame } = this;
    if (step instanceof CodeStep && step.basis) {
      const { basis } = step;
      step.basis = undefined;
      const found = this.#apart(basis);
      step.inputs.push(() => found);
    }
    // A test is no step of its own, so its operator is noted here.
    const test = frame.node as Node;
    const around = step instanceof CodeStep ? step.node : undefined;
    const isInTest = around && test.type === 'Binary' && test.start >= around.start && test.end <= around.end;
    return isInTest ? digestOfAll(super.next(), test.operator) : super.next();
  }

  openLookup({ key, merge }: LookupRequest): void {
    const step = this.#begin('lookup');
    step.inputs.push(merge);
    this.#setBasis(step, () => printOfKey(this.context, key, merge === undefined || merge === 'first'));
  }

  openParameter({ name, node, hieraKey }: ParameterInfo, settings: Settings, isOfClass: boolean): void {
    const frame = this.context;
    const step = this.#begin('parameter');
    step.inputs.push(settings.attributes.get(name)?.value);
    if (settings.isOpen) step.inputs.push(name, frame.root.variables.get('title')?.value, ...unseenIn(settings));
    this.#setBasis(step, () => [
      isOfClass && printOfKey(frame, hieraKey, true),
      node.defaultValue && new Mentions(frame).ofCode(node.defaultValue),
    ]);
  }

  #begin(kind: string): CodeStep {
    const step = new CodeStep(kind, this.context.path);
    this.stack.push(step);
    return step;
  }

  /** It is worked out where the step began, though the unknown may be made in a template or a branch. */
  #setBasis(step: CodeStep, find: () => unknown): void {
    const frame = this.context;
    const { scope, filePath } = frame;
    step.basis = () => {
      const inner = { scope: frame.scope, path: frame.path, filePath: frame.filePath, node: frame.node };
      Object.assign(frame, { scope, path: step.path, filePath });
      const basis = find();
      Object.assign(frame, inner);
      return basis;
    };
  }

  /** So that what it makes and reads is no part of the current step. */
  #apart(compute: () => unknown): unknown {
    this.open('apart');
    const result = compute();
    this.close();
    return result;
  }

  #basisOfCall(node: Call | MethodCall, { operands }: CodeStep): unknown {
    const name = calledName(node);
    const values = operands.slice(0, argumentsOf(node).length);
    const mentions = new Mentions(this.context);
    if (name === 'call' && typeof values[0] === 'string') return mentions.ofCall(values[0], values.slice(1));
    return name && mentions.ofCall(name, values);
  }

  /** `$1` comes from the latest match, which is the test of a branch around it or else an earlier expression. */
  #addMatches({ inputs }: Step): void {
    const branches = this.stack.filter((it) => it instanceof CodeStep && it.node && isBranching(it.node));
    for (const step of [...branches, this.#lastMatch]) inputs.push(...(step?.inputs ?? []));
  }

  /** The function was not followed into its block. */
  #withLambda(value: Value, lambda: Lambda): Value {
    const frame = this.context;
    const code = this.#apart(() => new Mentions(frame).ofCode(lambda));
    this.step.inputs.push(value, () => code);
    return frame.unknown(typeOf(value));
  }
}

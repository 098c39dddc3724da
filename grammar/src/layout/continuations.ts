import type { Block, Node, Range } from '../ast.ts';
import type { Parsed } from '../parsed.ts';
import { forEachChild } from '../walk.ts';
import { hasLineBreak, indentAt, indexAfter, startsLine } from './pieces.ts';

/** The later lines of an expression that goes on without a bracket of its own, and the levels that they gain. */
export interface Continuation extends Range {
  readonly levels: number;
}

export interface Continuations {
  /** Sorted by start. They may nest. */
  readonly spans: readonly Continuation[];
  /** The offset of each grouping `(` whose `)` follows code on its line. Such a pair makes no level. */
  readonly inlineParentheses: ReadonlySet<number>;
}

/**
 * The later lines of a condition must not line up with the body below them. They go two levels in, unless the author
 * has them left of the body and flush with the keyword, as the Vox Pupuli plugin demands.
 */
export function conditionLevels(text: string, test: Range, body: Block): number {
  const [first] = body.statements;
  if (!first || !hasLineBreak(text, test.start, test.end)) return 2;
  const flush = indentAt(text, test.start);
  return indentAt(text, test.end) === flush && indentAt(text, first.start) > flush ? 0 : 2;
}

/** Finds long conditions, sums, method chains and lists without brackets that are spread over lines. */
export function continuationsOf({ text, tokens, tree }: Parsed): Continuations {
  const spans: Continuation[] = [];
  const inlineParentheses = new Set<number>();

  /** A span starts at the first line break in `node` that lies outside all of `operands`. */
  function continueAround(node: Range, operands: readonly Node[], parent: Node, levels: number): void {
    let from = node.start;
    let start = -1;
    for (const next of [...operands, { start: node.end, end: node.end }]) {
      if (hasLineBreak(text, from, next.start)) {
        start = from;
        break;
      }
      from = next.end;
    }
    if (start !== -1) spans.push({ start: text.indexOf('\n', start), end: node.end, levels });
    for (const operand of operands) visit(operand, parent);
  }

  function continueValue(name: Range, value: Range): void {
    if (hasLineBreak(text, name.end, value.start)) spans.push({ start: name.end, end: value.end, levels: 1 });
  }

  function operandsOf(root: Node): Node[] {
    const operands: Node[] = [];
    const pending = [root];
    for (let node = pending.pop(); node; node = pending.pop()) {
      if (node.type === 'Binary') pending.push(node.right, node.left);
      else if (node.type === 'Unary') pending.push(node.operand);
      else if (node.type === 'Parenthesized' && !startsLine(text, node.end - 1)) {
        inlineParentheses.add(node.start);
        pending.push(node.expression);
      } else operands.push(node);
    }
    return operands;
  }

  function operatorLevels(node: Node, parent: Node): number {
    if (parent.type === 'Parenthesized') return 0;
    if (parent.type === 'Assignment' && parent.right === node && startsLine(text, node.start)) return 0;
    const isCondition = parent.type === 'If' || parent.type === 'Elsif' || parent.type === 'Unless';
    return isCondition ? conditionLevels(text, node, parent.body) : 1;
  }

  function visitMethodChain(chain: Node): void {
    let start = -1;
    let link = chain;
    while (link.type === 'MethodCall') {
      const call = link;
      if (hasLineBreak(text, call.receiver.end, call.name.start)) start = call.receiver.end;
      for (const argument of call.arguments) visit(argument, call);
      if (call.lambda) visit(call.lambda, call);
      link = call.receiver;
    }
    if (start !== -1) spans.push({ start, end: chain.end, levels: 1 });
    visit(link, chain);
  }

  function visit(node: Node, parent: Node): void {
    if (!hasLineBreak(text, node.start, node.end)) return;
    switch (node.type) {
      case 'InterpolatedString':
        return;
      case 'Parenthesized':
        if (startsLine(text, node.end - 1)) break;
        return continueAround(node, operandsOf(node), node.expression, operatorLevels(node, parent));
      case 'Binary':
      case 'Unary':
        return continueAround(node, operandsOf(node), node, operatorLevels(node, parent));
      case 'Assignment':
        continueValue(node.left, node.right);
        break;
      case 'Entry':
        continueValue(node.key, node.value);
        break;
      case 'Attribute':
      case 'TypeAlias':
        continueValue(node.name, node.value);
        break;
      case 'Parameter':
        if (node.defaultValue) continueValue(node.variable, node.defaultValue);
        break;
      case 'MethodCall':
        return visitMethodChain(node);
      case 'Call':
        if (node.parentheses || node.lambda) break;
        return continueAround(node, node.arguments, node, 1);
      case 'NodeDefinition':
        continueAround({ start: node.start, end: node.matches.at(-1)!.end }, node.matches, node, 2);
        return visit(node.body, node);
      case 'ParameterList':
        if (parent.type !== 'Lambda') break;
        return continueAround({ start: node.start, end: node.end - 1 }, node.items, node, 1);
      case 'Collector': {
        const query = node.query ? operandsOf(node.query) : [];
        const closer = tokens[indexAfter(tokens, node.queryRange.end - 1)]!;
        continueAround({ start: node.queryRange.start, end: closer.start }, query, node, 1);
        return node.attributes.forEach((attribute) => visit(attribute, node));
      }
      default:
    }
    forEachChild(node, (child) => visit(child, node));
  }

  forEachChild(tree, (child) => visit(child, tree));
  return { spans: spans.toSorted((a, b) => a.start - b.start), inlineParentheses };
}

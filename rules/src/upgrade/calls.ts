import {
  type Call,
  type Expression,
  type Fix,
  type MethodCall,
  type Node,
  type Range,
  type RuleContext,
  type SourceFile,
  type Visitor,
  withoutLeadingColons,
} from '@pplint/linter/api';
import { lineBefore, replace, sourceOf, unsafeFix, within } from '../shared/edits.ts';

/** `f(a, b)` and `a.f(b)` alike. */
export interface NamedCall {
  readonly name: string;
  readonly nameRange: Range;
  readonly node: Call | MethodCall;
  readonly values: readonly Expression[];
  readonly parent: Node | undefined;
}

export function onCall(names: { has: (name: string) => boolean }, visit: (call: NamedCall) => void): Visitor {
  return {
    Call(node, ancestors) {
      if (node.callee.type !== 'Name') return;
      const name = withoutLeadingColons(node.callee.value);
      if (names.has(name))
        visit({ name, nameRange: node.callee, node, values: node.arguments, parent: ancestors.at(-1) });
    },
    MethodCall(node, ancestors) {
      const name = node.name.value;
      if (!names.has(name)) return;
      visit({ name, nameRange: node.name, node, values: [node.receiver, ...node.arguments], parent: ancestors.at(-1) });
    },
  };
}

/** A module other than stdlib defines a function of that name. */
export function isOwnFunction({ project }: RuleContext, name: string): boolean {
  const found = project.findRubyFunction(name);
  const path = found.status === 'found' ? found.value.location?.path : undefined;
  return path !== undefined && project.moduleOf(path)?.name !== 'stdlib';
}

const OPERATIONS: ReadonlySet<string> = new Set(['Binary', 'Unary', 'Selector', 'Assignment', 'Relationship']);

/** The node's text, fit to stand beside an operator. */
export function asOperand(file: SourceFile, node: Node): string {
  return OPERATIONS.has(node.type) ? `(${sourceOf(file, node)})` : sourceOf(file, node);
}

/** The text of a comparison, fit to stand in place of `node`. */
export function inPlaceOf(node: Node, parent: Node | undefined, comparison: string): string {
  const bindsTighter =
    parent?.type === 'Unary' ||
    (parent?.type === 'Binary' && parent.operator !== 'and' && parent.operator !== 'or') ||
    (parent?.type === 'Access' && parent.target === node) ||
    (parent?.type === 'MethodCall' && parent.receiver === node);
  return bindsTighter ? `(${comparison})` : comparison;
}

/** Replaces a call up to its lambda. Undefined where that would lose a comment or misplace a heredoc. */
export function rewriteCall(
  file: SourceFile,
  call: NamedCall,
  title: string,
  text: string | undefined,
): Fix | undefined {
  const { node, values } = call;
  const range = { start: node.start, end: node.parentheses?.end ?? (node.lambda ? call.nameRange.end : node.end) };
  if (text === undefined || within(file.comments, range).length > 0) return undefined;
  if (within(file.tokens, range).some(({ kind }) => kind === 'heredoc')) return undefined;
  // `*$list` hides how many arguments there are, and in "${list.f}" the variable has no `$`.
  const isOpaque = (value: Expression): boolean =>
    (value.type === 'Unary' && value.operator === '*') || (value.type === 'Hash' && !value.braces);
  if (values.some(isOpaque) || (node.type === 'MethodCall' && /\$\{\s*$/.test(lineBefore(file, node.start))))
    return undefined;
  return unsafeFix(title, replace(range, text));
}

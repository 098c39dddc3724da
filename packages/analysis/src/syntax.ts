import type { Call, Definition, Expression, MethodCall, Node } from '@pplint/grammar';
import { normalName } from '@pplint/grammar/names';

export function unwrapped(node: Expression): Expression {
  return node.type === 'Parenthesized' ? unwrapped(node.expression) : node;
}

// prettier-ignore
const DEFINITIONS: ReadonlySet<Node['type']> = new Set([
  'ClassDefinition', 'DefineDefinition', 'FunctionDefinition', 'PlanDefinition', 'NodeDefinition', 'TypeAlias',
]);

export function isDefinition(node: Node): node is Definition {
  return DEFINITIONS.has(node.type);
}

/** The function that a node calls, in either notation. */
export function calledName(node: Node): string | undefined {
  if (node.type === 'MethodCall') return normalName(node.name.value);
  return node.type === 'Call' && node.callee.type === 'Name' ? normalName(node.callee.value) : undefined;
}

/** A method call's receiver comes first. */
export function argumentsOf(call: Call | MethodCall): readonly Expression[] {
  return call.type === 'Call' ? call.arguments : [call.receiver, ...call.arguments];
}

/** The text of a string without interpolation, or of a bare word. */
export function literalText(node: Expression): string | undefined {
  if (node.type === 'String' || node.type === 'Name') return node.value;
  if (node.type === 'Parenthesized') return literalText(node.expression);
  if (node.type !== 'Heredoc') return undefined;
  const texts = node.parts.map((part) => (part.type === 'Text' ? part.value : undefined));
  return texts.includes(undefined) ? undefined : texts.join('');
}

/** The expressions in nested array literals, or the expression itself. */
export function flattened(nodes: readonly Expression[], found: Expression[] = []): Expression[] {
  for (let index = 0; index < nodes.length; index++) {
    const node = unwrapped(nodes[index]!);
    if (node.type === 'Array') flattened(node.elements, found);
    else found.push(node);
  }
  return found;
}

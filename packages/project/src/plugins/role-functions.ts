// Recognises a Ruby function that gives a node its role.
import { withoutLeadingColons } from '@pplint/grammar/names';
import { argumentsOf, firstArgumentOf, isCallOf, literalOf, nameOf } from '../ruby/literals.ts';
import type { RubyNode } from '../ruby/tree.ts';
import { calledFunctionOf, setsVariable } from './effects.ts';
import type { Effects, RoleFunction } from './model.ts';

const NAMESPACE = /^(?:::)?(?:\w+::)+$/;

/** The first namespace that is joined to something, as in `'role::' + name` or `"role::#{name}"`. */
export function classPrefixOf(nodes: readonly RubyNode[]): string | undefined {
  for (const node of nodes) {
    const fixed = literalOf(
      node.type === 'InterpolatedString' ? node.parts[0] : isCallOf(node, /^\+$/) ? node.receiver : null,
    );
    if (fixed !== undefined && NAMESPACE.test(fixed)) return withoutLeadingColons(fixed);
  }
  return undefined;
}

/** Of a call of `sub` or `gsub` with literals. A regex is given as it is written. */
function replacementIn(node: RubyNode): { text: RubyNode; all: boolean; of: string; by: string } | undefined {
  if (!isCallOf(node, /^g?sub$/) || !node.receiver) return undefined;
  const [pattern, replacement] = argumentsOf(node).positional;
  const of = pattern?.type === 'RegularExpression' ? pattern.unescaped.value : literalOf(pattern);
  const by = literalOf(replacement);
  return of === undefined || by === undefined ? undefined : { text: node.receiver, all: node.name === 'gsub', of, by };
}

/** A variable or its first element, perhaps without its leading `::`. */
function isGivenName(node: RubyNode): boolean {
  const replacement = replacementIn(node);
  if (replacement)
    return /^(?:\^|\\A)::$/.test(replacement.of) && replacement.by === '' && isGivenName(replacement.text);
  const isFirst =
    node.type === 'Call' && (node.name === '[]' ? literalOf(firstArgumentOf(node)) === '0' : nameOf(node) === 'first');
  return (isFirst ? node.receiver : node)?.type === 'LocalVariableRead';
}

/** Undefined unless all that the function does is plain: one `include`, and at most one variable, set to the name. */
export function roleFunctionOf(nodes: readonly RubyNode[], effects: Effects, prefix: string): RoleFunction | undefined {
  const includes = nodes.filter((node) => calledFunctionOf(node)?.name === 'include');
  if (effects.declaresResources || includes.length !== 1 || nodes.some((node) => isCallOf(node, /^(?:each|map)$/)))
    return undefined;
  const [set, more] = nodes.filter(setsVariable);
  if (!set) return effects.setsVariables ? undefined : { prefix, variable: undefined, separator: '::' };
  const [key, value] = argumentsOf(set).positional;
  const variable = /^(?:::)?(\w+)$/.exec(literalOf(key) ?? '')?.[1];
  if (more || !variable || !value) return undefined;
  const replacement = replacementIn(value);
  const separated = replacement?.all && replacement.of === '::' ? replacement : undefined;
  const local = separated?.text ?? value;
  if (local.type !== 'LocalVariableRead') return undefined;
  const isChanged = nodes.some(
    (node) =>
      /^LocalVariable\w*Write$/.test(node.type) &&
      (node as RubyNode<'LocalVariableWrite'>).name === local.name &&
      !(node.type === 'LocalVariableWrite' && isGivenName(node.value)),
  );
  return isChanged ? undefined : { prefix, variable, separator: separated?.by ?? '::' };
}

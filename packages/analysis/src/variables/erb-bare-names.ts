// The names in a template that Ruby looks up as methods, and does not find.
import {
  firstArgumentOf,
  isCallOf,
  isTemplateName,
  literalOf,
  type RubyNode,
  rubyChildrenOf,
  rubyNodesIn,
  type RubyTree,
} from '@pplint/project/ruby';
import type { ErbBareName } from './erb-model.ts';

const ADDS_METHODS = /^(?:extend|include|\w*eval|define_\w*method|singleton_class|meta_def|class_def)$/;

const mayAddMethods = (node: RubyNode): boolean =>
  node.type === 'Call' &&
  (ADDS_METHODS.test(node.name) || (node.name === 'load' && !node.receiver && !node.isVariableCall()));

/** All of its parts run whenever it does. */
const RUNS_ALL =
  /^(?:Program|Statements|Parentheses|Arguments|Array|Hash|KeywordHash|Assoc|Splat|Range|Interpolated\w+|EmbeddedStatements|(?:\w+Variable|Multi)(?:Operator)?Write)$/;

function isAlwaysRun(part: RubyNode, node: RubyNode): boolean {
  if (node.type === 'Call') return part === node.receiver || (part !== node.block && !node.isSafeNavigation());
  if (node.type === 'And' || node.type === 'Or') return part === node.left;
  if (node.type === 'For') return part === node.collection;
  return 'predicate' in node ? part === node.predicate : RUNS_ALL.test(node.type);
}

/** A failure there is caught, or `self` may be another object. */
function isShielded(part: RubyNode, node: RubyNode): boolean {
  if (node.type === 'Begin') return node.rescueClause !== null && part === node.statements;
  if (node.type === 'RescueModifier') return part === node.expression;
  // A library may run the block of a builder on itself.
  if (node.type === 'Call' && part === node.block) return node.name === 'instance_exec' || node.name === 'new';
  return /^(?:Defined|Class|Module|SingletonClass)$/.test(node.type);
}

/** The names that a node defines as methods, or asks about. */
function namesSettledBy(node: RubyNode): (string | undefined)[] {
  if (node.type === 'Def') return [node.name];
  if (node.type === 'AliasMethod') return [literalOf(node.newName)];
  if (node.type === 'Defined') return rubyNodesIn(node).map((each) => (each.type === 'Call' ? each.name : undefined));
  return isCallOf(node, /^respond_to\?$/) && !node.receiver ? [literalOf(firstArgumentOf(node))] : [];
}

export function bareNamesIn(tree: RubyTree): ErbBareName[] {
  const found: ErbBareName[] = [];
  const waiting: [RubyNode, boolean][] = [[tree.program, true]];
  let mayHaveReturned = false;
  for (let next; (next = waiting.pop());) {
    const [node, isCertain] = next;
    mayHaveReturned ||= node.type === 'Return';
    if (node.type === 'Call' && !node.receiver) {
      const isLone = node.isVariableCall();
      const range = isTemplateName(node.name, isLone) ? undefined : tree.rangeOf(node.messageLoc!);
      if (range) found.push({ name: node.name, ...range, isLone, isCertain: isCertain && !mayHaveReturned });
    }
    for (const part of rubyChildrenOf(node).reverse())
      if (!isShielded(part, node)) waiting.push([part, isCertain && isAlwaysRun(part, node)]);
  }
  if (found.length === 0) return found;
  const nodes = rubyNodesIn(tree.program);
  const settled = new Set(nodes.flatMap(namesSettledBy));
  const isOpen = settled.has('method_missing') || nodes.some(mayAddMethods);
  return isOpen ? [] : found.filter(({ name }) => !settled.has(name));
}

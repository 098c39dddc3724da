// What a Ruby function may do besides giving a value, judged by the methods and functions that it calls.
import { firstArgumentOf, literalOf, nameOf, type RubyCall } from '../ruby/literals.ts';
import type { RubyNode } from '../ruby/tree.ts';
import type { Effects } from './model.ts';

/** The nodes of a namespaced Ruby function, if there is one. */
export type FindCallee = (name: string) => readonly RubyNode[] | undefined;

/** For a call of a Puppet function. The name is undefined if it is computed. */
export function calledFunctionOf(node: RubyNode): { readonly name: string | undefined } | undefined {
  if (node.type !== 'Call') return undefined;
  const { name, receiver } = node;
  if (name.startsWith('function_')) return { name: name.slice('function_'.length) };
  if (name === 'call_function' || (name === 'function' && receiver)) return { name: literalOf(firstArgumentOf(node)) };
  return name === 'call_function_with_scope' ? { name: literalOf(node.arguments_?.arguments_[1]) } : undefined;
}

/** Its arguments are the variable's name and value. In the old API, `self` is the scope. */
export function setsVariable(node: RubyNode): node is RubyCall {
  if (node.type !== 'Call') return false;
  if (node.name !== '[]=') return node.name === 'setvar' || node.name === 'set_variable';
  return node.receiver?.type === 'Self' || nameOf(node.receiver)?.endsWith('scope') === true;
}

export function effectsOf(nodes: readonly RubyNode[], findCallee?: FindCallee): Effects {
  const callees: Effects[] = [];
  const used = new Set<string>();
  let callsAnything = false;
  for (const node of nodes) {
    if (node.type === 'Call' || node.type === 'ConstantRead' || node.type === 'ConstantPath') used.add(node.name ?? '');
    const called = calledFunctionOf(node);
    if (!called) continue;
    const name = called.name?.replace(/^stdlib::/, '');
    const callee = name?.includes('::') ? findCallee?.(name) : undefined;
    if (callee) callees.push(effectsOf(callee));
    else if (name === undefined || name.includes('::')) callsAnything = true;
    else used.add(`call ${name}`);
  }
  const uses = (pattern: RegExp): boolean => [...used].some((name) => pattern.test(name));
  const inherits = (effect: keyof Effects): boolean => callees.some((callee) => callee[effect]);
  const runsCode = callsAnything || uses(/^evaluate_(?:string|file)$|^call call$/);
  return {
    declaresResources:
      inherits('declaresResources') ||
      runsCode ||
      uses(/^call (?:create_resources|ensure_\w+|realize)$|^(?:add_resource|add_collection|set_parameter)$/),
    includesClasses:
      inherits('includesClasses') ||
      runsCode ||
      uses(/^call (?:include|contain|require|hiera_include)$|^(?:evaluate_classes|ensure_in_catalog)$/),
    setsVariables: inherits('setsVariables') || nodes.some(setsVariable),
    looksUpData: inherits('looksUpData') || runsCode || uses(/^call (?:lookup|hiera\w*)$|^(?:Lookup|HieraPuppet)$/),
  };
}

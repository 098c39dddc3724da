import type { TextFile } from '../model.ts';
import {
  argumentsOf,
  callsIn,
  firstArgumentOf,
  isCallOf,
  literalOf,
  nameOf,
  type RubyCall,
  statementsOf,
  textOf,
} from '../ruby/literals.ts';
import { parseRuby } from '../ruby/prism.ts';
import { type RubyNode, rubyNodesIn } from '../ruby/tree.ts';
import { commentAbove, descriptionOf, locate } from './documentation.ts';
import { effectsOf } from './effects.ts';
import type { RubyFunction, Signature, SignatureParameter } from './model.ts';
import { classPrefixOf, roleFunctionOf } from './role-functions.ts';

const PARAMETER = /^(?:(required|optional)_)?(?:(repeated|block)_)?param$/;
const INJECTED_PARAMETER = /^(?:scope|cache|compiler|script_compiler|pal_compiler)_param$/;
const MAX_TYPE_LENGTH = 4000;

/** Gives the function that replaces the aliases of `local_types`. One that holds itself ends in `Any`. */
function aliasExpander(body: readonly RubyNode[]): (type: string) => string {
  const aliases = new Map<string, string>();
  for (const call of body.flatMap((node) => (isCallOf(node, /^local_types$/) ? callsIn(node, /^type$/) : []))) {
    const written = firstArgumentOf(call);
    const [, name, value] = /^\s*([\w:]+)\s*=([^]*)$/.exec(textOf(written, () => '') ?? '') ?? [];
    if (name) aliases.set(name, literalOf(written) === undefined ? 'Any' : value!.trim());
  }
  return (written) => {
    let budget = MAX_TYPE_LENGTH;
    const expand = (type: string, pending: readonly string[]): string =>
      type.replace(/'[^']*'|"[^"]*"|\/(?:\\.|[^/\\])*\/|[\w:]+/g, (word) => {
        const value = aliases.get(word);
        if (value === undefined) return word;
        return pending.includes(word) || (budget -= value.length) < 0 ? 'Any' : expand(value, [...pending, word]);
      });
    return expand(written.trim(), []);
  };
}

function dispatchSignature(dispatch: RubyCall, expand: (type: string) => string): Signature | undefined {
  const parameters: SignatureParameter[] = [];
  let signature: Signature = { parameters, block: 'none' };
  for (const call of statementsOf(dispatch)) {
    if (call.type !== 'Call') return undefined;
    const { positional } = argumentsOf(call);
    const written = literalOf(positional[0]);
    const dataType = written === undefined ? undefined : expand(written);
    const [isParameter, need, form] = PARAMETER.exec(call.name) ?? [];
    if (form === 'block') {
      const blockType = dataType?.startsWith('Callable') ? dataType : undefined;
      signature = { ...signature, block: need === 'optional' ? 'optional' : 'required', blockType };
    } else if (isParameter) {
      const repeated = form === 'repeated';
      const optional = need ? need === 'optional' : repeated;
      parameters.push({
        name: literalOf(positional[1]) ?? 'argument',
        dataType: dataType ?? 'Any',
        optional,
        repeated,
      });
    } else if (call.name === 'return_type') signature = { ...signature, returnType: dataType };
    else if (!INJECTED_PARAMETER.test(call.name)) return undefined;
  }
  return signature;
}

/** Without a dispatch, Puppet goes by the method that has the function's name. */
function methodSignature(body: readonly RubyNode[], name: string): Signature | undefined {
  const method = body.findLast((node) => node.type === 'Def' && node.name === name);
  if (method?.type !== 'Def') return undefined;
  const { requireds = [], optionals = [], rest, posts = [], keywords = [], keywordRest } = method.parameters ?? {};
  if (keywords.length > 0 || keywordRest) return undefined;
  const parameters = [...requireds, ...optionals, ...(rest ? [rest] : []), ...posts].map((node): SignatureParameter => {
    const repeated = node === rest;
    return {
      name: ('name' in node && typeof node.name === 'string' && node.name) || 'arguments',
      dataType: 'Any',
      optional: repeated || node.type === 'OptionalParameter',
      repeated,
    };
  });
  return { parameters, block: 'optional' };
}

function aritySignature(arity: number): Signature {
  const count = Math.min(arity < 0 ? -arity - 1 : arity, 100);
  const parameters = Array.from({ length: count }, (_, index) => ({
    name: `argument${index + 1}`,
    dataType: 'Any',
    optional: false,
    repeated: false,
  }));
  if (arity < 0) parameters.push({ name: 'arguments', dataType: 'Any', optional: true, repeated: true });
  return { parameters, block: 'optional' };
}

/** An undefined one is a signature that cannot be read. */
function signaturesOf(call: RubyCall | undefined, legacy: boolean, name: string): (Signature | undefined)[] {
  if (legacy) {
    const written = call && argumentsOf(call).options.get('arity');
    const arity = written ? Number(literalOf(written.value)) : -1;
    return [Number.isInteger(arity) ? aritySignature(arity) : undefined];
  }
  const body = statementsOf(call);
  const expand = aliasExpander(body);
  const dispatches = callsIn(call, /^dispatch$/, ({ type }) => type !== 'Def');
  if (dispatches.length === 0) return [methodSignature(body, name.split('::').at(-1)!)];
  return dispatches.map((each) => (each.block && body.includes(each) ? dispatchSignature(each, expand) : undefined));
}

/** Reads the function that Puppet would load from the file under this name, in either API. `findCallee` gives the text of a namespaced one. */
export function readFunction(
  file: TextFile,
  name: string,
  findCallee?: (name: string) => string | undefined,
): RubyFunction {
  const tree = parseRuby(file.text);
  const nodes = tree ? rubyNodesIn(tree.program) : [];
  const calls = nodes.filter((node) => isCallOf(node, /^(?:create_function|newfunction)$/));
  const call = calls.find((each) => literalOf(firstArgumentOf(each))?.toLowerCase() === name) ?? calls[0];
  const legacy = call ? call.name === 'newfunction' : file.path.includes('/parser/functions/');
  const { positional = [], options } = call ? argumentsOf(call) : {};
  const signatures = signaturesOf(call, legacy, name);
  const parent = legacy || !positional[1] ? 'Function' : nameOf(positional[1]);
  const isExtended = statementsOf(call).some((node) => isCallOf(node, /^(?:extend|instance_eval|class_eval)$/));
  // With a `call` of its own it can change the arguments before they are dispatched.
  const interceptsCalls = nodes.some((node) => node.type === 'Def' && node.name === 'call');
  const effects = effectsOf(nodes, (callee) => {
    const text = findCallee?.(callee);
    const program = text === undefined ? undefined : parseRuby(text)?.program;
    return program && rubyNodesIn(program);
  });
  const classPrefix = effects.includesClasses ? classPrefixOf(nodes) : undefined;
  return {
    name,
    location: locate(file, positional[0]),
    doc: call && (descriptionOf(file, options?.get('doc')?.value) ?? commentAbove(file, call.start)),
    signatures: signatures.filter((signature) => signature !== undefined),
    open:
      !call ||
      tree!.errors.length > 0 ||
      signatures.includes(undefined) ||
      isExtended ||
      interceptsCalls ||
      !/^(?:Internal)?Function$/.test(parent ?? ''),
    legacy,
    effects,
    classPrefix,
    givesRole: classPrefix === undefined ? undefined : roleFunctionOf(nodes, effects, classPrefix),
    plansOnly: false,
  };
}

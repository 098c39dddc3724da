import { withoutLeadingColons } from '@pplint/grammar/names';
import type { TextFile } from '../model.ts';
import { callAt, elementsOf, findCalls, literalOf } from '../ruby/calls.ts';
import { type RubyToken, tokenizeRuby } from '../ruby/lexer.ts';
import { isGroup, isOperator, outlineRuby, type RubyGroup, type RubyStatement } from '../ruby/outline.ts';
import { commentAbove, dedent, locate } from './documentation.ts';
import type { Effects, RubyFunction, Signature, SignatureParameter } from './model.ts';
import { roleFunctionOf } from './role-functions.ts';

const PARAMETER = /^(?:(required|optional)_)?(?:(repeated|block)_)?param$/;
const INJECTED_PARAMETER = /^(?:scope|cache|compiler|script_compiler|pal_compiler)_param$/;
const NAMESPACE = /^(?:::)?(?:\w+::)+$/;
const MAX_TYPE_LENGTH = 4000;

/** The text of a namespaced Ruby function, if there is one. */
type FindCallee = (name: string) => string | undefined;

function effectsOf(tokens: readonly RubyToken[], findCallee?: FindCallee): Effects {
  const callees: Effects[] = [];
  const used = new Set<string>();
  let callsAnything = false;
  for (const [index, { kind, value }] of tokens.entries()) {
    if (kind !== 'name') continue;
    used.add(value.replace(/^function_/, 'call '));
    if (
      value === 'call_function' ||
      value === 'call_function_with_scope' ||
      (value === 'function' && isOperator(tokens[index - 1], '.'))
    ) {
      const offset = (isOperator(tokens[index + 1], '(') ? 2 : 1) + (value.endsWith('scope') ? 2 : 0);
      const callee = tokens.slice(index + offset, index + offset + 2).find((token) => token.kind !== 'newline');
      const name = callee && literalOf([callee])?.replace(/^stdlib::/, '');
      const text = name?.includes('::') ? findCallee?.(name) : undefined;
      if (text !== undefined) callees.push(effectsOf(tokenizeRuby(text).tokens));
      else if (name === undefined || name.includes('::')) callsAnything = true;
      else used.add(`call ${name}`);
    }
    if (value.endsWith('scope') && isOperator(tokens[index + 1], '[') && isOperator(tokens[index + 4], '='))
      used.add('setvar');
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
    setsVariables: inherits('setsVariables') || uses(/^(?:setvar|set_variable)$/),
    looksUpData: inherits('looksUpData') || runsCode || uses(/^call (?:lookup|hiera\w*)$|^(?:Lookup|HieraPuppet)$/),
  };
}

/** The first namespace that is joined to something, as in `'role::' + name` or `"role::#{name}"`. */
function classPrefixOf(tokens: readonly RubyToken[]): string | undefined {
  for (const [index, { kind, value }] of tokens.entries()) {
    const isAddedTo = kind === 'string' && isOperator(tokens[index + 1], '+');
    const fixed = isAddedTo ? value : kind === 'dynamic' ? value.split('#{', 1)[0]! : '';
    if (NAMESPACE.test(fixed)) return withoutLeadingColons(fixed);
  }
  return undefined;
}

/** Gives the function that replaces the aliases of `local_types`. One that holds itself ends in `Any`. */
function aliasExpander(body: readonly RubyStatement[]): (type: string) => string {
  const aliases = new Map<string, string>();
  for (const { block } of findCalls(body, /^local_types$/)) {
    for (const { positional } of findCalls(block?.statements ?? [], /^type$/)) {
      const [, name, value] = /^\s*([\w:]+)\s*=([^]*)$/.exec(positional[0]?.[0]?.value ?? '') ?? [];
      if (name) aliases.set(name, literalOf(positional[0]) === undefined ? 'Any' : value!.trim());
    }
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

function dispatchSignature(block: RubyGroup, expand: (type: string) => string): Signature | undefined {
  const parameters: SignatureParameter[] = [];
  let signature: Signature = { parameters, block: 'none' };
  for (const statement of block.statements) {
    const { name, positional, rest } = callAt(statement, 0);
    const written = literalOf(positional[0]);
    const dataType = written === undefined ? undefined : expand(written);
    const [isParameter, need, form] = PARAMETER.exec(name.value) ?? [];
    if (rest.length > 0) return undefined;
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
    } else if (name.value === 'return_type') signature = { ...signature, returnType: dataType };
    else if (!INJECTED_PARAMETER.test(name.value)) return undefined;
  }
  return signature;
}

/** Without a dispatch, Puppet goes by the method that has the function's name. */
function methodSignature(body: readonly RubyStatement[], name: string): Signature | undefined {
  const heads = body.flatMap(([item]) => (isGroup(item, 'def') ? item.statements.slice(0, 1) : []));
  const head = heads.findLast(([first]) => first?.value === name);
  if (!head) return undefined;
  const list = isGroup(head[1], '(') ? head[1].statements.flat() : head.slice(1);
  const parameters: SignatureParameter[] = [];
  for (const [first, second] of elementsOf(list)) {
    if (isOperator(first, '&')) continue;
    const repeated = isOperator(first, '*');
    if (!repeated && first!.kind !== 'name') return undefined;
    parameters.push({
      name: (repeated ? second : first)?.value ?? 'arguments',
      dataType: 'Any',
      optional: repeated || !!second,
      repeated,
    });
  }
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

/** Reads the function that Puppet would load from the file under this name, in either API. */
export function readFunction(file: TextFile, name: string, findCallee?: FindCallee): RubyFunction {
  const { statements, tokens, problem } = outlineRuby(file.text);
  const calls = findCalls(statements, /^(?:create_function|newfunction)$/);
  const call = calls.find(({ positional }) => literalOf(positional[0])?.toLowerCase() === name) ?? calls[0];
  const legacy = call ? call.name.value === 'newfunction' : file.path.includes('/parser/functions/');
  const body = call?.block?.statements ?? [];
  let signatures: (Signature | undefined)[];
  if (legacy) {
    const arity = call?.options.has('arity') ? Number(literalOf(call.options.get('arity'))) : -1;
    signatures = [Number.isInteger(arity) ? aritySignature(arity) : undefined];
  } else {
    const expand = aliasExpander(body);
    const dispatches = findCalls(body, /^dispatch$/).filter(
      ({ around }) => !around.some((group) => group.value === 'def'),
    );
    signatures = dispatches.map(({ block, around }) =>
      block && around.length === 0 ? dispatchSignature(block, expand) : undefined,
    );
    if (dispatches.length === 0) signatures = [methodSignature(body, name.split('::').at(-1)!)];
  }
  const parent = legacy ? undefined : call?.positional[1]?.at(-1)?.value;
  const isExtended = body.some(([first]) => /^(?:extend|instance_eval|class_eval)$/.test(first!.value));
  // With a `call` of its own it can change the arguments before they are dispatched.
  const interceptsCalls = /^\s*def call\b/m.test(file.text);
  const effects = effectsOf(tokens, findCallee);
  const classPrefix = effects.includesClasses ? classPrefixOf(tokens) : undefined;
  return {
    name,
    location: locate(file, call?.positional[0]),
    doc: call && (dedent(literalOf(call.options.get('doc'))) ?? commentAbove(file, call.name.start)),
    signatures: signatures.filter((signature) => signature !== undefined),
    open:
      !call ||
      !!problem ||
      signatures.includes(undefined) ||
      isExtended ||
      interceptsCalls ||
      !/^(?:Internal)?Function$/.test(parent ?? 'Function'),
    legacy,
    effects,
    classPrefix,
    givesRole: classPrefix === undefined ? undefined : roleFunctionOf(tokens, effects, classPrefix),
    plansOnly: false,
  };
}

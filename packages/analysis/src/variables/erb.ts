// What an ERB template takes from its caller's scope, as far as its Ruby names it.
import type { Range } from '@pplint/grammar';
import { erbTagsIn } from '@pplint/project';
import {
  firstArgumentOf,
  isCallOf,
  nameOf,
  parseErb,
  type RubyCall,
  type RubyNode,
  rubyNodesIn,
  type RubyTree,
} from '@pplint/project/ruby';
import { bareNamesIn } from './erb-bare-names.ts';
import type { ErbKey, ErbName, ErbRead, ErbVariables } from './erb-model.ts';

const NOTHING: ErbVariables = {
  reads: [],
  writes: [],
  globals: [],
  bareNames: [],
  templates: [],
  unnamed: [],
  open: false,
};

const VARIABLE_NAME = /^(?:::)?\w+(?:::\w+)*$/;
/** They reach every variable. */
const REFLECTS = /^(?:binding|instance_variables|eval|instance_variable_set)$/;
const READS_SCOPE = /^(?:inline_template|inline_epp|getvar|defined)$/;

const rangeOf = ({ start, end }: Range): Range => ({ start, end });

const isScope = (node: RubyNode | null): boolean => node?.type === 'Call' && !node.receiver && nameOf(node) === 'scope';

// prettier-ignore
const FORMS = new Map<string, ErbRead['form']>([
  ['scope.[]', 'scope'], ['scope.lookupvar', 'scope'], ['instance_variable_get', 'instance'],
  ['scope.exist?', 'test'], ['scope.include?', 'test'], ['scope.bound?', 'test'],
  ['has_variable?', 'test'], ['instance_variable_defined?', 'test'],
]);

function formOf({ name, receiver }: RubyCall): ErbRead['form'] | undefined {
  if (isScope(receiver)) return FORMS.get(`scope.${name}`);
  return !receiver || receiver.type === 'Self' ? FORMS.get(name) : undefined;
}

/** The Puppet function that the scope is asked to call, and its list of arguments. */
function functionCalledBy(
  call: RubyCall,
  tree: RubyTree,
): { name: string | undefined; list: RubyNode | undefined } | undefined {
  const [first, second] = call.arguments_?.arguments_ ?? [];
  if (call.name === 'call_function') return { name: textIn(first, tree)?.name, list: second };
  return call.name.startsWith('function_') ? { name: call.name.slice('function_'.length), list: first } : undefined;
}

/** A string or symbol, with the range of what is between its quotes. */
function textIn(node: RubyNode | undefined, tree: RubyTree): ErbName | undefined {
  const isText = node?.type === 'String' || node?.type === 'Symbol';
  return isText && node.contentLoc ? { name: node.unescaped.value, ...tree.rangeOf(node.contentLoc) } : undefined;
}

class Collector {
  readonly reads: ErbRead[] = [];
  readonly writes: ErbName[] = [];
  readonly templates: string[] = [];
  readonly unnamed: Range[] = [];
  readonly #tree: RubyTree;
  /** The call that is made on each receiver. Parents are met first. */
  readonly #callOn = new Map<RubyNode, RubyCall>();

  constructor(tree: RubyTree) {
    this.#tree = tree;
    for (const node of rubyNodesIn(tree.program)) {
      if (node.type === 'Call') this.#call(node);
      else if (node.type.startsWith('InstanceVariable'))
        this.#instanceVariable(node as RubyNode<'InstanceVariableRead'>);
    }
  }

  #instanceVariable(node: RubyNode<'InstanceVariableRead'>): void {
    const name = { name: node.name.slice(1), start: node.start + 1, end: node.start + node.name.length };
    // `@a ||= 1` does both.
    if (!/Variable(?:Write|Target)$/.test(node.type)) this.#read(name, 'instance', node);
    if (node.type !== 'InstanceVariableRead') this.writes.push(name);
  }

  #read(name: ErbName, form: ErbRead['form'], node: RubyNode): void {
    const keys: ErbKey[] = [];
    for (let call = this.#callOn.get(node); isCallOf(call, /^\[\]$/); call = this.#callOn.get(call)) {
      const key = textIn(firstArgumentOf(call), this.#tree);
      if (!key || firstArgumentOf(call)!.type !== 'String') break;
      keys.push({ ...key, expression: rangeOf(call) });
    }
    this.reads.push({ ...name, form, expression: rangeOf(node), keys });
  }

  #call(call: RubyCall): void {
    if (call.receiver) this.#callOn.set(call.receiver, call);
    const form = formOf(call);
    if (form) {
      const text = textIn(firstArgumentOf(call), this.#tree);
      const name = text?.name.startsWith('@') ? { ...text, name: text.name.slice(1), start: text.start + 1 } : text;
      if (name && VARIABLE_NAME.test(name.name) && name.name.length === name.end - name.start)
        this.#read(name, form, call);
      else this.unnamed.push(rangeOf(call));
    } else if (isScope(call.receiver)) this.#onScope(call);
    else if (isScope(call) ? !this.#callOn.has(call) : !call.receiver && REFLECTS.test(call.name))
      this.unnamed.push(rangeOf(call));
  }

  #onScope(call: RubyCall): void {
    const called = functionCalledBy(call, this.#tree);
    if (called?.name === 'template') {
      for (const item of called.list?.type === 'Array' ? called.list.elements : [called.list]) {
        const name = textIn(item, this.#tree)?.name;
        if (name === undefined) this.unnamed.push(rangeOf(call));
        else this.templates.push(name);
      }
    } else if (
      called ? called.name === undefined || READS_SCOPE.test(called.name) : /^(?:to_hash|send)$/.test(call.name)
    )
      this.unnamed.push(rangeOf(call));
  }
}

function globalsIn({ program }: RubyTree): ErbName[] {
  const all = rubyNodesIn(program).filter(({ type }) =>
    type.startsWith('GlobalVariable'),
  ) as RubyNode<'GlobalVariableRead'>[];
  const set = new Set(all.flatMap(({ type, name }) => (type === 'GlobalVariableRead' ? [] : name)));
  return all
    .filter(({ name }) => /^\$(?!std(?:in|out|err)$)[a-z_]\w/.test(name) && !set.has(name))
    .map(({ name, start, end }) => ({ name: name.slice(1), start: start + 1, end }));
}

export function erbVariablesIn(text: string): ErbVariables {
  if (erbTagsIn(text).length === 0) return NOTHING;
  const tree = parseErb(text);
  if (!tree) return { ...NOTHING, unnamed: [{ start: 0, end: 0 }], open: true };
  const { reads, writes, templates, unnamed } = new Collector(tree);
  const isBroken = tree.errors.length > 0;
  return {
    reads: reads.sort((a, b) => a.start - b.start),
    writes,
    globals: text.includes('$') ? globalsIn(tree) : [],
    bareNames: isBroken ? [] : bareNamesIn(tree),
    templates,
    unnamed: [...unnamed, ...tree.errors.map(rangeOf)],
    open: isBroken || unnamed.length + templates.length > 0,
  };
}

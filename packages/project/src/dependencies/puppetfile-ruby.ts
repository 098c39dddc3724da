// A Puppetfile's calls, from Prism's tree.
import { isCallOf, literalOf, nameOf, type RubyCall, statementsOf, textOf } from '../ruby/literals.ts';
import { isObjectMethod } from '../ruby/object-methods.ts';
import { parseRuby } from '../ruby/prism.ts';
import { type RubyNode, rubyNodesIn, type RubyTree } from '../ruby/tree.ts';
import type { Argument, Option, PuppetfileCall, PuppetfileCode } from './puppetfile-calls.ts';
import { slipsIn } from './puppetfile-syntax.ts';

/** After one of these, any name may be a method. */
const ADDS_METHODS = /^(?:require\w*|(?:auto)?load|\w*eval|instance_exec|extend|include|method_missing|define_\w+)$/;
const MAX_TEXT_LENGTH = 2000;

const KINDS: Readonly<Partial<Record<RubyNode['type'], Argument['kind']>>> = {
  Symbol: 'symbol',
  Integer: 'number',
  Float: 'number',
  True: 'boolean',
  False: 'boolean',
  Nil: 'nil',
};

const isAssignment = (node: RubyNode): node is RubyNode<'LocalVariableWrite'> =>
  /^(?:\w+Variable|Constant)Write$/.test(node.type);

/** The variable that a node sets, or may change in place. */
function changedBy(node: RubyNode): string | undefined {
  if (node.type === 'Call') return node.callOperatorLoc || node.name === '<<' ? nameOf(node.receiver) : undefined;
  return /(?:Write|Target)$/.test(node.type) && 'name' in node ? String(node.name) : undefined;
}

/** The statement that `if`, `unless` or `rescue` follows on its line. */
function modifiedBy(node: RubyNode): RubyNode | undefined {
  if (node.type === 'RescueModifier') return node.expression;
  const isModifier = (node.type === 'If' || node.type === 'Unless') && node.statements?.start === node.start;
  return isModifier ? node.statements!.body[0] : undefined;
}

class Reader {
  readonly #tree: RubyTree;
  /** The variables that the file sets to a known value, and never again. */
  readonly #variables = new Map<string, Argument>();
  /** Undefined if it may have any. */
  readonly #methods: ReadonlySet<string | undefined> | undefined;

  constructor(tree: RubyTree) {
    this.#tree = tree;
    const nodes = rubyNodesIn(tree.program);
    const methods = nodes.map((node) =>
      node.type === 'Def' ? node.name : node.type === 'AliasMethod' ? literalOf(node.newName) : undefined,
    );
    const isOpen = methods.includes('method_missing') || nodes.some((node) => isCallOf(node, ADDS_METHODS));
    this.#methods = isOpen ? undefined : new Set(methods);

    const timesSet = new Map<string | undefined, number>();
    for (const name of nodes.map(changedBy)) timesSet.set(name, (timesSet.get(name) ?? 0) + 1);
    for (const statement of tree.program.statements.body)
      if (isAssignment(statement) && timesSet.get(statement.name) === 1)
        this.#variables.set(statement.name, this.#argument(statement.value));
  }

  read(): Omit<PuppetfileCode, 'errors'> {
    const calls: PuppetfileCall[] = [];
    let hasOtherRuby = false;
    for (const statement of this.#tree.program.statements.body) {
      const node = modifiedBy(statement) ?? statement;
      if (node.type === 'Call' && !node.receiver) {
        calls.push(this.#call(node, node !== statement));
        hasOtherRuby ||= node !== statement || node.block !== null;
      } else hasOtherRuby ||= !isAssignment(statement) || this.#argument(statement.value).value === undefined;
    }
    return { calls, hasOtherRuby };
  }

  #isKnown(name: string): boolean {
    return isObjectMethod(name) || (this.#methods?.has(name) ?? true);
  }

  #call(call: RubyCall, isConditional: boolean): PuppetfileCall {
    const written = [...(call.arguments_?.arguments_ ?? [])];
    const last = written.at(-1);
    const hash = last?.type === 'Hash' || last?.type === 'KeywordHash' ? last : undefined;
    if (hash) written.pop();
    const options: Option[] = [];
    for (const element of hash?.elements ?? []) {
      const key = element.type === 'Assoc' ? this.#argument(element.key) : undefined;
      if (element.type !== 'Assoc' || key?.value === undefined)
        written.push(element.type === 'Assoc' ? element.key : element);
      else options.push({ key: { ...key, value: key.value }, value: this.#argument(element.value) });
    }
    return {
      name: call.name,
      ...this.#tree.rangeOf(call.messageLoc ?? call.location),
      positional: written.map((node) => this.#argument(node)),
      options: hash && options,
      isConditional,
      isKnown: this.#isKnown(call.name),
    };
  }

  #argument(node: RubyNode): Argument {
    const { start, end } = node;
    const variable = this.#variables.get(nameOf(node) ?? '');
    if (variable && node.type !== 'Call') return { ...variable, start, end };
    const text = textOf(node, (part) => {
      const [inner, more] = part.type === 'EmbeddedVariable' ? [part.variable] : statementsOf(part);
      return inner && !more ? this.#argument(inner).value : undefined;
    });
    const value = text !== undefined && text.length <= MAX_TEXT_LENGTH ? text : literalOf(node);
    const kind = KINDS[node.type] ?? (value === undefined ? undefined : 'string');
    if (kind) return { kind, value, start, end };
    // An unquoted `a-b` or `example.com` begins with a name too.
    let first = node;
    while (first.type === 'Call' && first.receiver) first = first.receiver;
    return first.type === 'Call' && !this.#isKnown(first.name)
      ? { kind: 'undefined', value: undefined, start: first.start, end: first.start + first.name.length }
      : { kind: 'computed', value: undefined, start, end };
  }
}

export function readRubyPuppetfile(text: string): PuppetfileCode {
  const tree = parseRuby(text, { isPartial: true });
  if (!tree) return { calls: [], hasOtherRuby: true, errors: [] };
  return { ...new Reader(tree).read(), errors: slipsIn(text, tree) };
}

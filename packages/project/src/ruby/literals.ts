// What Ruby's declarations say as they are written: literals, arguments and blocks. Nothing is evaluated.
import { type RubyNode, rubyNodesIn } from './tree.ts';

export type RubyCall = RubyNode<'Call'>;

type Maybe = RubyNode | null | undefined;

/** The pieces of a string or symbol. `embedded` gives the text of each `#{…}`, or undefined if it has none. */
export function textOf(node: Maybe, embedded: (part: RubyNode) => string | undefined): string | undefined {
  const joined = (parts: readonly Maybe[]): string | undefined => {
    const texts = parts.map((part) => textOf(part, embedded));
    return texts.includes(undefined) ? undefined : texts.join('');
  };
  switch (node?.type) {
    case 'String':
    case 'Symbol':
      return node.unescaped.value;
    case 'InterpolatedString':
    case 'InterpolatedSymbol':
      return joined(node.parts);
    case 'EmbeddedStatements':
    case 'EmbeddedVariable':
      return embedded(node);
    case 'Parentheses':
      return statementsOf(node).length === 1 ? textOf(statementsOf(node)[0], embedded) : undefined;
    case 'Call':
      if (node.name === '+') return joined([node.receiver, argumentsOf(node).positional[0]]);
      return node.name === 'freeze' || node.name === 'to_sym' ? textOf(node.receiver, embedded) : undefined;
    default:
      return undefined;
  }
}

/** The text of a string, a symbol, a number, `true` or `false`. */
export function literalOf(node: Maybe): string | undefined {
  if (node?.type === 'Integer' || node?.type === 'Float') return node.location.slice();
  if (node?.type === 'True' || node?.type === 'False') return node.type.toLowerCase();
  return textOf(node, () => undefined);
}

export interface Arguments {
  /** All but the pairs with a literal key. */
  readonly positional: readonly RubyNode[];
  readonly options: ReadonlyMap<string, RubyNode<'Assoc'>>;
}

function sorted(items: readonly RubyNode[]): Arguments {
  const positional: RubyNode[] = [];
  const options = new Map<string, RubyNode<'Assoc'>>();
  for (const item of items) {
    const key = item.type === 'Assoc' ? literalOf(item.key) : undefined;
    if (key === undefined) positional.push(item);
    else options.set(key, item as RubyNode<'Assoc'>);
  }
  return { positional, options };
}

export const argumentsOf = ({ arguments_: list }: RubyCall): Arguments =>
  sorted(list?.arguments_.flatMap((each) => (each.type === 'KeywordHash' ? each.elements : each)) ?? []);

export const firstArgumentOf = (call: RubyCall): RubyNode | undefined => call.arguments_?.arguments_[0];

/** Undefined for anything but a hash literal. */
export function hashOf(node: Maybe): Arguments | undefined {
  if (node?.type === 'Call' && node.name === 'freeze') return hashOf(node.receiver);
  return node?.type === 'Hash' || node?.type === 'KeywordHash' ? sorted(node.elements) : undefined;
}

/** Those of a call's block, or of parentheses. */
export function statementsOf(node: Maybe): readonly RubyNode[] {
  if (node?.type === 'Call') return statementsOf(node.block);
  if (node?.type === 'Block' || node?.type === 'Parentheses') return statementsOf(node.body);
  if (node?.type === 'Begin' || node?.type === 'EmbeddedStatements') return statementsOf(node.statements);
  return node?.type === 'Statements' ? node.body : [];
}

export const isCallOf = (node: Maybe, names: RegExp): node is RubyCall =>
  node?.type === 'Call' && names.test(node.name);

/** Every call of these methods, at any depth and whatever the receiver. */
export const callsIn = (root: Maybe, names: RegExp, isEntered?: (node: RubyNode) => boolean): RubyCall[] =>
  root ? rubyNodesIn(root, isEntered).filter((node) => isCallOf(node, names)) : [];

/** The name of a variable or a constant, or of a method that is called like one. */
export function nameOf(node: Maybe): string | undefined {
  if (node?.type === 'Call') return node.arguments_ ? undefined : node.name;
  return node && /Read$|^ConstantPath$/.test(node.type) && 'name' in node ? (node.name ?? undefined) : undefined;
}

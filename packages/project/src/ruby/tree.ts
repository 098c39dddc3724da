// Prism's tree as pplint uses it: each node also has its `type`, and a range in characters.
import type { Range } from '@pplint/grammar';
import type * as Prism from '@ruby/prism/src/nodes.js';
import type { RubyError } from './error.ts';

type Classes = {
  [Name in keyof typeof Prism as Name extends `${infer Type}Node` ? Type : never]: (typeof Prism)[Name];
};

export type RubyNodeType = keyof Classes;

type Instance<Type extends RubyNodeType> = Classes[Type] extends new (...parts: never[]) => infer Node ? Node : never;

type TypeOf<Node> = { [Type in RubyNodeType]: Node extends Instance<Type> ? Type : never }[RubyNodeType];

type Field<Part> = [Prism.Node] extends [Part]
  ? RubyNode | Extract<Part, null>
  : Part extends Prism.Node
    ? RubyNode<TypeOf<Part>>
    : Part extends readonly (infer Item)[]
      ? readonly Field<Item>[]
      : Part;

type Fields<Node> = { readonly [Name in keyof Node]: Field<Node[Name]> };

/** Named as Prism names it, less the word `Node`. */
export type RubyNode<Type extends RubyNodeType = RubyNodeType> = {
  [Each in Type]: { readonly type: Each } & Range & Fields<Instance<Each>>;
}[Type];

/** Of a part of a node, such as a call's `messageLoc`. It counts bytes. */
export interface RubyLocation {
  readonly startOffset: number;
  readonly length: number;
}

export interface RubyTree {
  /** There is one even with errors. */
  readonly program: RubyNode<'Program'>;
  readonly errors: readonly RubyError[];
  readonly comments: readonly Range[];
  rangeOf(location: RubyLocation): Range;
}

export const rubyChildrenOf = (node: RubyNode): RubyNode[] =>
  node.childNodes().filter((child) => child !== null) as unknown as RubyNode[];

/** The node and all below it, parents first. Where `isEntered` is false, what is below is left out. */
export function rubyNodesIn(root: RubyNode, isEntered: (node: RubyNode) => boolean = () => true): RubyNode[] {
  const nodes: RubyNode[] = [];
  const waiting = [root];
  for (let node; (node = waiting.pop());) {
    nodes.push(node);
    const children = isEntered(node) ? node.childNodes() : [];
    for (let index = children.length - 1; index >= 0; index--)
      if (children[index]) waiting.push(children[index] as unknown as RubyNode);
  }
  return nodes;
}

import { layout, type Node, type Parsed, type ResourceBody, walk } from '@pplint/linter/api';

const LEAVES = new Set<Node['type']>(['String', 'Variable', 'Name', 'Boolean', 'Number', 'InterpolatedString']);

/** The attributes of a resource body, and the entries of each hash and selector in their values but not in a string. None is empty. */
export function pairListsOf(body: ResourceBody): readonly (readonly layout.Pair[])[] {
  const lists: (readonly layout.Pair[])[] = body.attributes.length > 0 ? [body.attributes] : [];
  for (let index = 0; index < body.attributes.length; index++) {
    const { value } = body.attributes[index]!;
    if (LEAVES.has(value.type)) continue;
    walk(value, (node, ancestors) => {
      const hasPairs = (node.type === 'Hash' || node.type === 'Selector') && node.braces && node.entries.length > 0;
      if (hasPairs && !ancestors.some(({ type }) => type === 'Interpolation')) lists.push(node.entries);
    });
  }
  return lists;
}

/** Code inside a string is none of the layout's business. */
export function isToken({ tokens }: Parsed, offset: number): boolean {
  return tokens[layout.indexAfter(tokens, offset)]?.start === offset;
}

export function arrowsSpanLines(text: string, pairs: readonly layout.Pair[]): boolean {
  return pairs.length > 1 && layout.hasLineBreak(text, pairs[0]!.arrow.start, pairs.at(-1)!.arrow.start);
}

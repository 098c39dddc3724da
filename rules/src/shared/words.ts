import type { Fix, Name, Node, Range, StringLiteral } from '@pplint/linter/api';
import { replace, safeFix } from './edits.ts';

/** A string written without quotes. */
export function isBareWord(node: Node): node is Name | StringLiteral {
  return node.type === 'Name' || (node.type === 'String' && node.quote === 'none');
}

/** The value of a bare word or of a string that interpolates nothing. Unlike `literalText`, not of a heredoc or in parentheses. */
export function simpleText(node: Node | undefined): string | undefined {
  return node?.type === 'Name' || node?.type === 'String' ? node.value : undefined;
}

/** How a word or string begins, up to any interpolation. */
export function leadingText(node: Node): string {
  if (node.type !== 'InterpolatedString') return simpleText(node) ?? '';
  return node.parts[0]?.type === 'Text' ? node.parts[0].value : '';
}

/** A word or string without its quotes. */
export function insideQuotes(node: Node): Range {
  return isBareWord(node) ? node : { start: node.start + 1, end: node.end - 1 };
}

export function quoteWord(word: Range & { readonly value: string }): Fix {
  return safeFix('Add quotes', replace(word, `'${word.value}'`));
}

/** The elements of an array literal at any depth, or the node itself. */
export function flatten(node: Node): readonly Node[] {
  return node.type === 'Array' ? node.elements.flatMap(flatten) : [node];
}

/** puppet-lint does not look between the brackets of `$hash[…]`, so code that passes it may have any quotes there. */
export function isVariableKey(node: Node, ancestors: readonly Node[]): boolean {
  const access = ancestors.at(-1);
  if (access?.type !== 'Access' || access.target === node) return false;
  let root = access.target;
  while (root.type === 'Access') root = root.target;
  return root.type === 'Variable';
}

/** `::name`, with no class in it. */
export function isTopScopeName(name: string): boolean {
  return name[0] === ':' && !name.includes(':', 2);
}

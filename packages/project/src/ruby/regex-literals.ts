import { regexFault } from '@pplint/grammar';
import type { RubyError } from './error.ts';
import { type RubyNode, rubyNodesIn, type RubyTree } from './tree.ts';

/** With its flags inside, so that it can stand alone. */
export function patternOf(regex: RubyNode<'RegularExpression'>): string {
  const modes = regex.closingLoc.slice().replace(/[^imx]/g, '');
  const pattern = regex.contentLoc.slice();
  // The line break ends a comment.
  return modes ? `(?${modes}:${pattern}${modes.includes('x') ? '\n' : ''})` : pattern;
}

/** Ruby compiles each regex as it parses, and Prism checks only some of what that refuses. */
export function regexErrorIn({ program }: RubyTree): RubyError | undefined {
  for (const node of rubyNodesIn(program)) {
    const message = node.type === 'RegularExpression' ? regexFault(patternOf(node)) : undefined;
    if (message) return { message: `in this regex, ${message}`, start: node.start, end: node.end };
  }
  return undefined;
}

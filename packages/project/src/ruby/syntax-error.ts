import { Lines, type Range } from '@pplint/grammar';
import type { RubyError } from './error.ts';
import { parseRuby } from './prism.ts';
import { regexErrorIn } from './regex-literals.ts';
import { type RubyNode, rubyNodesIn, type RubyTree } from './tree.ts';

/** The first line of the first block whose `end` stands further left than it does, and so belongs to a block around it. */
function blockWithoutEnd(text: string, tree: RubyTree): Range | undefined {
  const lines = new Lines(text);
  const lineStart = (offset: number): number => lines.startOf(lines.lineAt(offset));
  const indentAt = (offset: number): number => lines.textOf(lines.lineAt(offset)).search(/\S/);
  const takesOuterEnd = (node: RubyNode): boolean => {
    // The `end` of an `elsif` or the like is that of its statement, and a block begins with its call.
    const closed = node.type === 'Call' ? node.block : /^(?:Block|Else|Ensure)$/.test(node.type) ? null : node;
    const closing =
      closed?.type === 'Block' ? closed.closingLoc : closed && 'endKeywordLoc' in closed && closed.endKeywordLoc;
    if (!closing || closing.length === 0 || text.startsWith('elsif', node.start)) return false;
    const { start } = tree.rangeOf(closing);
    return start - lineStart(start) < indentAt(node.start);
  };
  const [block] = rubyNodesIn(tree.program)
    .filter(takesOuterEnd)
    .sort((a, b) => a.end - b.end);
  return (
    block && {
      start: block.start,
      end: lineStart(block.start) + lines.textOf(lines.lineAt(block.start)).trimEnd().length,
    }
  );
}

/** The first fault for which Ruby refuses a file. `unknown` if it nests too deeply to tell. */
export function rubySyntaxError(text: string): RubyError | 'unknown' | undefined {
  const tree = parseRuby(text);
  if (!tree) return 'unknown';
  const [first] = tree.errors;
  const last = text.trimEnd().length;
  if (!first) return regexErrorIn(tree);
  if (first.start < last) return first;
  // What is never closed is noticed at the end of the file, and then blamed on the outermost block.
  const blamed = tree.errors.find(({ start }) => start < last);
  const block = blockWithoutEnd(text, tree);
  if (block) return { ...block, message: 'an `end` is missing, and the indentation suggests that it is this one’s' };
  return blamed ?? { message: first.message, start: Math.max(last - 1, 0), end: last };
}

function formOfRuby3(node: RubyNode): string | undefined {
  if (node.type === 'Implicit') return 'a key without its value';
  if (node.type === 'Def' && node.equalLoc) return 'a method without `end`';
  if (node.type === 'MatchRequired') return 'a pattern after `=>`';
  return node.type === 'BlockParameter' && !node.name ? 'a block parameter without a name' : undefined;
}

/** The first use of one of the common forms that Ruby 2.7 cannot parse. The message names the form. */
export function ruby3SyntaxIn(text: string): RubyError | undefined {
  const program = parseRuby(text)?.program;
  const node = program && rubyNodesIn(program).find(formOfRuby3);
  return node && { message: formOfRuby3(node)!, start: node.start, end: node.end };
}

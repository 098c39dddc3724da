import type { Range } from '@pplint/grammar';
import type { Location, TextFile } from '../model.ts';
import { textOf } from '../ruby/literals.ts';
import type { RubyNode } from '../ruby/tree.ts';

/** The start of the file if there is no range. */
export function locate({ path }: TextFile, range: Range | undefined): Location {
  return { path, start: range?.start ?? 0, end: range?.end ?? 0 };
}

/** Takes out the indent that a description has in Ruby source. */
function dedent(text: string | undefined): string | undefined {
  if (!text?.trim()) return undefined;
  if (!text.includes('\n')) return text.trim();
  const lines = text.split(/\r?\n/);
  // The first line of a quoted string starts at its quote.
  const indents = lines.map((line) => line.search(/\S/));
  const indent = indents.reduce(
    (least, each, index) => (each > 0 || (each === 0 && index > 0) ? Math.min(least, each) : least),
    Infinity,
  );
  return lines
    .map((line, index) => line.slice(Math.min(indent, Math.max(indents[index]!, 0))).trimEnd())
    .join('\n')
    .trim();
}

/** As it is written, since authors seldom mean its backslashes as escapes. */
function heredocOf(node: RubyNode | undefined): string | undefined {
  if (node?.type !== 'String' && node?.type !== 'InterpolatedString') return undefined;
  if (!node.openingLoc?.slice().startsWith('<<')) return undefined;
  return node.type === 'String' ? node.contentLoc.slice() : node.parts.map((part) => part.location.slice()).join('');
}

/** What is interpolated stays as it is written, and a method called on the text is taken only to tidy it. */
export function descriptionOf(file: TextFile, node: RubyNode | undefined): string | undefined {
  const text = heredocOf(node) ?? textOf(node, ({ start, end }) => file.text.slice(start, end));
  return text === undefined && node?.type === 'Call' && node.receiver
    ? descriptionOf(file, node.receiver)
    : dedent(text);
}

export function commentAbove({ lines }: TextFile, offset: number): string | undefined {
  const comment: string[] = [];
  for (let line = lines.lineAt(offset) - 1; line > 0; line--) {
    const text = /^\s*# ?(.*)/.exec(lines.textOf(line))?.[1];
    if (text === undefined || /^(?:frozen_string_literal|SPDX-|rubocop:)/.test(text)) break;
    comment.push(text);
  }
  return comment.toReversed().join('\n').trim() || undefined;
}

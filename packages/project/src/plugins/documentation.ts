import type { Location, TextFile } from '../model.ts';
import type { RubyStatement } from '../ruby/outline.ts';

/** The start of the file if there is no expression. */
export function locate({ path }: TextFile, expression: RubyStatement | undefined): Location {
  return { path, start: expression?.[0]?.start ?? 0, end: expression?.at(-1)?.end ?? 0 };
}

/** Takes out the indent that a description has in Ruby source. */
export function dedent(text: string | undefined): string | undefined {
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

export function commentAbove({ lines }: TextFile, offset: number): string | undefined {
  const comment: string[] = [];
  for (let line = lines.lineAt(offset) - 1; line > 0; line--) {
    const text = /^\s*# ?(.*)/.exec(lines.textOf(line))?.[1];
    if (text === undefined || /^(?:frozen_string_literal|SPDX-|rubocop:)/.test(text)) break;
    comment.push(text);
  }
  return comment.toReversed().join('\n').trim() || undefined;
}

import type { Location, TextFile } from '../model.ts';
import type { RubyStatement } from '../ruby/outline.ts';

/** The start of the file if there is no expression. */
export function locate({ path }: TextFile, expression: RubyStatement | undefined): Location {
  return { path, start: expression?.[0]?.start ?? 0, end: expression?.at(-1)?.end ?? 0 };
}

/** Takes out the indent that a description has in Ruby source. */
export function dedent(text: string | undefined): string | undefined {
  if (!text?.trim()) return undefined;
  const lines = text.split(/\r?\n/);
  // The first line of a quoted string starts at its quote.
  const indents = lines.flatMap((line, index) =>
    line.trim() && (index > 0 || /^\s/.test(line)) ? line.search(/\S/) : [],
  );
  const indent = indents.reduce((least, each) => Math.min(least, each), Infinity);
  return lines
    .map((line) => line.slice(Math.min(indent, Math.max(line.search(/\S/), 0))).trimEnd())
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

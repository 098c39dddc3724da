import type { Parsed, Range } from '@pplint/grammar';
import * as layout from '@pplint/grammar/layout';

export interface KeptLines {
  /** Lines that must not be split. */
  readonly pinned: readonly Range[];
  /** `lint:ignore` blocks in which the author allows long lines. */
  readonly wide: readonly Range[];
}

export function isIgnoreComment(text: string): boolean {
  return /^(?:#+|\/\*+)\s*lint:(?:ignore:|endignore)/.test(text);
}

export function keptLinesOf(parsed: Parsed): KeptLines {
  const { text } = parsed;
  const ignores = text.includes('lint:') ? parsed.comments.filter((comment) => isIgnoreComment(comment.text)) : [];
  // Splitting a line would move code out of the reach of the comment that ends it.
  const trailing = ignores.filter((comment) => !layout.startsLine(text, comment.start));
  const starts = [...trailing, ...stringsWithHeredocs(parsed)].map(({ start }) => text.lastIndexOf('\n', start) + 1);
  const pinned = [...new Set(starts)]
    .toSorted((a, b) => a - b)
    .map((start) => ({ start, end: text.indexOf('\n', start) + 1 || text.length }));

  const wide: Range[] = [];
  const blocks: { start: number; isWide: boolean }[] = [];
  for (const comment of ignores.filter(({ start }) => layout.startsLine(text, start))) {
    if (comment.text.includes('lint:ignore:')) {
      const isWide = /lint:ignore:\d+chars/.test(comment.text) && !blocks.some((block) => block.isWide);
      blocks.push({ start: comment.end, isWide });
      continue;
    }
    const block = blocks.pop();
    if (block?.isWide) wide.push({ start: block.start, end: comment.start });
  }
  return { pinned, wide };
}

/** Strings that open a heredoc in an interpolation, whose text must stay right below them. */
function stringsWithHeredocs({ text, tokens }: Parsed): Range[] {
  if (!text.includes('@(')) return [];
  return tokens.filter(
    (token) =>
      layout.mayOpenHeredoc(token) &&
      tokens[layout.indexAfter(tokens, text.indexOf('\n', token.end) + 1)]?.kind === 'heredocBody',
  );
}

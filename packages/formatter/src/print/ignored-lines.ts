import { layout, type Parsed, type Range } from '@pplint/grammar';

export interface IgnoredLines {
  /** Lines that end in a `lint:ignore` comment. Splitting one would move code out of the comment's reach. */
  readonly pinned: readonly Range[];
  /** Blocks in which the author allows long lines. */
  readonly wide: readonly Range[];
}

export function isIgnoreComment(text: string): boolean {
  return /^(?:#+|\/\*+)\s*lint:(?:ignore:|endignore)/.test(text);
}

export function ignoredLinesOf({ text, comments }: Parsed): IgnoredLines {
  const pinned: Range[] = [];
  const wide: Range[] = [];
  const blocks: { start: number; allowsLongLines: boolean }[] = [];
  for (const comment of text.includes('lint:') ? comments : []) {
    if (!isIgnoreComment(comment.text)) continue;
    if (!layout.startsLine(text, comment.start)) {
      const start = text.lastIndexOf('\n', comment.start) + 1;
      if (pinned.at(-1)?.start === start) pinned.pop();
      pinned.push({ start, end: comment.end });
    } else if (comment.text.includes('lint:ignore:')) {
      const isNew = /lint:ignore:\d+chars/.test(comment.text) && !blocks.some((block) => block.allowsLongLines);
      blocks.push({ start: comment.end, allowsLongLines: isNew });
    } else {
      const block = blocks.pop();
      if (block?.allowsLongLines) wide.push({ start: block.start, end: comment.start });
    }
  }
  return { pinned, wide };
}

import type { Range } from '@pplint/grammar';
import type { TextFile } from '@pplint/project';

/** Patterns that end at the cursor would be slow on a very long line. */
const LOOK_BACK = 300;

/** The line up to the offset. */
export function before({ text, lines }: TextFile, offset: number): string {
  return text.slice(Math.max(lines.startOf(lines.lineAt(offset)), offset - LOOK_BACK), offset);
}

/** The run of such characters. A single colon is punctuation, unless it is being typed as the first of two. */
export function wordAround(text: string, offset: number, character: RegExp): Range {
  const fits = (at: number): boolean => {
    if (!character.test(text[at] ?? '')) return false;
    const isBeingTyped = at === offset - 1 && /\w/.test(text[at - 1] ?? '');
    return text[at] !== ':' || text[at - 1] === ':' || text[at + 1] === ':' || isBeingTyped;
  };
  let [start, end] = [offset, offset];
  while (fits(start - 1)) start--;
  while (fits(end)) end++;
  // Of the three colons in `a::: `, the last ends a YAML key or a title.
  return { start, end: end > offset && text.startsWith(':::', end - 3) ? end - 1 : end };
}

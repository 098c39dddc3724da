// Adds to a team's YAML files. The text is not written anew, so their comments and layout stay as they are.
import { isDeepStrictEqual } from 'node:util';
import { isSeq, parseDocument } from 'yaml';

/** Gives undefined if the file is so written that the addition would not have the intended meaning. */
export type Addition = (text: string) => string | undefined;

type Content = Record<string, unknown>;

const documentOf = (text: string): ReturnType<typeof parseDocument> => parseDocument(text, { logLevel: 'silent' });

/** Undefined unless the text is one mapping, or holds nothing. */
export function contentOf(text: string): Content | undefined {
  const document = documentOf(text);
  try {
    const content: unknown = document.errors.length > 0 ? false : (document.toJS() ?? {});
    return typeof content === 'object' && !Array.isArray(content) ? (content as Content) : undefined;
  } catch {
    // An alias has no anchor, or there are too many.
    return undefined;
  }
}

function inserted(text: string, at: number, lines: string, intended: Content): string | undefined {
  const [before, after] = [text.slice(0, at), text.slice(at)];
  const added = /(^|\n)$/.test(before) ? lines : `\n${lines}`;
  const result = before + (text.includes('\r\n') ? added.replaceAll('\n', '\r\n') : added) + after;
  return isDeepStrictEqual(contentOf(result), intended) ? result : undefined;
}

/** `lines` are further keys of the top level. */
export const withKeys =
  (lines: string): Addition =>
  (text) => {
    const content = contentOf(text);
    return content && inserted(text, text.length, `\n${lines}`, { ...content, ...contentOf(lines) });
  };

/** `lines` are one more item, with its dash, for the list under that key. */
export const withItem =
  (key: string, lines: string): Addition =>
  (text) => {
    const [content, list] = [contentOf(text), documentOf(text).get(key, true)];
    if (!content || !isSeq(list) || !list.range) return undefined;
    const [start, end] = list.range;
    const intended = { ...content, [key]: [content[key], contentOf(`${key}:\n${lines}`)![key]].flat() };
    const indentedBy = (indent: string): string => lines.replace(/^(?=.)/gm, indent);
    if (!/^\[\s*\]$/.test(text.slice(start, end)))
      return inserted(text, end, indentedBy(text.slice(text.lastIndexOf('\n', start) + 1, start)), intended);
    // An empty `[]` makes way for the item, which goes below any comment on its line.
    const [before, after] = [text.slice(0, start).trimEnd(), text.slice(end)];
    const nextLine = before.length + (after.indexOf('\n') + 1 || after.length);
    return inserted(before + after, nextLine, indentedBy('  '), intended);
  };

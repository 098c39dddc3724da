import { builders, printer } from 'prettier/doc';

export type Doc = builders.Doc;
export const {
  group,
  hardline,
  hardlineWithoutBreakParent,
  ifBreak,
  indent,
  indentIfBreak,
  line,
  lineSuffix,
  softline,
} = builders;

/** Text that must keep every byte. Its line breaks neither indent, trim, nor break the groups around it. */
export function verbatim(text: string): Doc {
  return text.includes('\n') ? builders.join(builders.literallineWithoutBreakParent, text.split('\n')) : text;
}

/** A noncharacter. After blanks it keeps Prettier from trimming them. */
const KEEP_BLANKS = '\uFFFF';

/** A comment keeps even its final blanks: in documentation, two of them are Markdown. */
export function commentText(text: string): Doc {
  return text.endsWith(' ') || text.endsWith('\t') ? text + KEEP_BLANKS : verbatim(text);
}

export function toText(doc: Doc, indentWidth: number, lineWidth: number): string {
  const options = { printWidth: lineWidth, tabWidth: indentWidth, useTabs: false };
  return printer.printDocToString(compact(doc), options).formatted.replaceAll(`${KEEP_BLANKS}\n`, '\n');
}

/** The same document with its arrays flattened and its text joined, which Prettier prints in far fewer steps. */
function compact(doc: Doc): Doc[] {
  const parts: Doc[] = [];
  let text = '';
  const add = (part: Doc): void => {
    if (typeof part === 'string') text += part;
    else if (Array.isArray(part)) for (const each of part) add(each);
    else {
      if (text !== '') parts.push(text);
      text = '';
      const isContainer = part.type === 'group' || part.type === 'indent';
      parts.push(isContainer ? { ...part, contents: compact(part.contents) } : part);
    }
  };
  add(doc);
  if (text !== '') parts.push(text);
  return parts;
}

/** The document on one line, unless it must take several or ends in a comment. */
export function flatText(doc: Doc): string | undefined {
  if (typeof doc === 'string') return doc;
  if (Array.isArray(doc)) {
    let text = '';
    for (const part of doc) {
      const flat = flatText(part);
      if (flat === undefined) return undefined;
      text += flat;
    }
    return text;
  }
  switch (doc.type) {
    case 'group':
    case 'indent':
    case 'indent-if-break':
      return flatText((doc as builders.Indent).contents);
    case 'if-break':
      return flatText(doc.flatContents);
    case 'line':
      if (doc.hard) return undefined;
      return doc.soft ? '' : ' ';
    default:
      return undefined;
  }
}

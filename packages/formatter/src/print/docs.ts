import { builders } from 'prettier/doc';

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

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
  const { parts } = new Compacted(doc);
  const text = takeFixedLines(parts) + printer.printDocToString(parts, options).formatted;
  return text.replaceAll(`${KEEP_BLANKS}\n`, '\n');
}

/** Takes out the first lines as long as they leave no choice. They are the documentation, which is often half of a file. */
function takeFixedLines(parts: Doc[]): string {
  let text = '';
  let count = 0;
  for (;;) {
    const first = parts[count];
    const line = typeof first === 'string' ? first : '';
    const end = line === '' ? count : count + 1;
    if (parts[end] !== hardlineWithoutBreakParent || /[ \t]$/.test(line.slice(-1))) break;
    text += `${line}\n`;
    count = end + 1;
  }
  parts.splice(0, count);
  return text;
}

/**
 * The same document with its arrays flattened, its text joined and its forced breaks marked on their groups, which
 * Prettier prints in far fewer steps.
 */
class Compacted {
  readonly parts: Doc[] = [];
  mustBreak = false;
  #text = '';

  constructor(doc: Doc) {
    this.#add(doc);
    if (this.#text !== '') this.parts.push(this.#text);
  }

  #add(doc: Doc): void {
    if (typeof doc === 'string') this.#text += doc;
    else if (Array.isArray(doc)) {
      for (let index = 0; index < doc.length; index++) {
        const part = doc[index]!;
        if (typeof part === 'string') this.#text += part;
        else this.#add(part);
      }
    } else if (doc.type === 'break-parent') this.mustBreak = true;
    else {
      if (this.#text !== '') this.parts.push(this.#text);
      this.#text = '';
      if (doc.type !== 'group' && doc.type !== 'indent') return void this.parts.push(doc);
      const { parts, mustBreak } = new Compacted(doc.contents);
      this.mustBreak ||= mustBreak;
      this.parts.push(doc.type === 'indent' ? indent(parts) : group(parts, { id: doc.id, shouldBreak: mustBreak }));
    }
  }
}

/** The document on one line, unless it must take several or ends in a comment. */
export function flatText(doc: Doc): string | undefined {
  if (typeof doc === 'string') return doc;
  if (Array.isArray(doc)) {
    let text = '';
    for (let index = 0; index < doc.length; index++) {
      const part = doc[index]!;
      const flat = typeof part === 'string' ? part : flatText(part);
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

import { perObject } from '@pplint/base/collections';
import type { Comment, Node } from '@pplint/grammar';
import type { SourceFile } from '@pplint/project';
import type { DocComment, DocTag } from './model.ts';

interface Line {
  readonly text: string;
  readonly start: number;
}

const NAMED_TAGS = new Set(['param', 'option', 'enum', 'see']);
const TYPED_TAGS = new Set(['param', 'option', 'return', 'raise']);

const commentsByLine = perObject((file: SourceFile) => {
  const byLine = new Map<number, Comment>();
  for (const comment of file.comments) {
    const line = file.lines.lineAt(comment.start);
    const isAlone = comment.kind === 'line' && file.text.slice(file.lines.startOf(line), comment.start).trim() === '';
    if (isAlone) byLine.set(line, comment);
  }
  return byLine;
});

function linesAbove(file: SourceFile, node: Node): Line[] {
  const byLine = commentsByLine(file);
  const lines: Line[] = [];
  for (let line = file.lines.lineAt(node.start) - 1; byLine.has(line); line--) {
    const { text, start } = byLine.get(line)!;
    const marker = /^#+\s?/.exec(text)![0].length;
    lines.push({ text: text.slice(marker).trimEnd(), start: start + marker });
  }
  return lines.reverse();
}

const indentOf = (text: string): number => text.length - text.trimStart().length;

/** The length of the balanced `[ ]` that the text starts with. */
function bracketsLength(text: string): number {
  let depth = 0;
  for (let at = 0; text[0] === '[' && at < text.length; at++) {
    if (text[at] === '[') depth++;
    else if (text[at] === ']' && --depth === 0) return at + 1;
  }
  return 0;
}

function readTag([first, ...rest]: readonly Line[]): DocTag {
  const [head, tag] = /^@(\S+)\s*/.exec(first!.text) as unknown as [string, string];
  const margin = Math.min(...rest.filter((line) => line.text !== '').map((line) => indentOf(line.text)));
  const body = rest.map((line) => line.text.slice(margin));
  const whole = [first!.text, ...body].join('\n');
  const last = rest.findLast((line) => line.text !== '') ?? first!;
  const range = { tag, start: first!.start, end: last.start + last.text.length };
  if (tag === 'example') {
    const name = first!.text.slice(head.length) || undefined;
    return { ...range, name, nameRange: undefined, types: undefined, text: body.join('\n').replace(/^\n+|\s+$/g, '') };
  }

  let at = head.length;
  let types: string | undefined;
  const takeTypes = (): void => {
    const gap = /^ */.exec(whole.slice(at))![0].length;
    const length = TYPED_TAGS.has(tag) && types === undefined ? bracketsLength(whole.slice(at + gap)) : 0;
    if (length === 0) return;
    types = whole.slice(at + gap + 1, at + gap + length - 1);
    at += gap + length;
  };
  takeTypes();
  const named = NAMED_TAGS.has(tag) ? /^( *\$?)([^\s[]+)/.exec(whole.slice(at)) : null;
  const name = named?.[2];
  const start = first!.start + at + (named?.[1]!.length ?? 0);
  at += named?.[0].length ?? 0;
  if (named) takeTypes();
  const isOnFirstLine = name !== undefined && first!.text.startsWith(name, start - first!.start);
  const nameRange = isOnFirstLine ? { start, end: start + name.length } : undefined;
  return { ...range, name, nameRange, types, text: whole.slice(at).trim() };
}

/** A tag runs on while lines are indented. */
function readLines(lines: readonly Line[]): Pick<DocComment, 'text' | 'tags'> {
  const prose: string[] = [];
  const tags: Line[][] = [];
  let open: Line[] | undefined;
  for (const line of lines) {
    if (/^@[a-z_][\w.]*(?:\s|$)/i.test(line.text)) tags.push((open = [line]));
    else if (open && (line.text === '' || indentOf(line.text) > 0)) open.push(line);
    else {
      open = undefined;
      prose.push(line.text);
    }
  }
  return { text: prose.join('\n').trim(), tags: tags.map(readTag) };
}

/** For the description of a Ruby plugin. Ranges are within the text. */
export function readDocText(text: string): Pick<DocComment, 'text' | 'tags'> {
  return readLines(Array.from(text.matchAll(/^.*$/gm), (line) => ({ text: line[0].trimEnd(), start: line.index })));
}

/** As Puppet Strings reads it: the `#` lines right above the node. */
export function docCommentOf(file: SourceFile, node: Node): DocComment | undefined {
  const lines = linesAbove(file, node);
  const last = lines.at(-1);
  if (!last) return undefined;
  const start = file.text.indexOf('#', file.lines.startOf(file.lines.lineAt(lines[0]!.start)));
  return { start, end: last.start + last.text.length, ...readLines(lines) };
}

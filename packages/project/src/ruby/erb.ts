// Templates as Ruby's ERB reads them in the trim mode `-`, which is Puppet's.
import type { Range } from '@pplint/grammar';
import type { RubyError } from './error.ts';
import { parseRuby } from './prism.ts';
import { regexErrorIn } from './regex-literals.ts';
import type { RubyTree } from './tree.ts';

/** The range is that of the Ruby between the tag's marks. */
export interface ErbTag extends Range {
  readonly kind: 'code' | 'output';
  readonly text: string;
}

type Piece = ErbTag | { readonly kind: 'text'; readonly text: string } | { readonly kind: 'trimmed' };

/** The local variable to which the program appends each text, and the value of each `<%= %>`. */
export const ERB_OUTPUT = '_erbout';

const OPENING = /<%[-%=#]?/g;
const CLOSING = /-%>(\r?\n)?|%%>|%>/g;

function nextOf(mark: RegExp, text: string, from: number): RegExpExecArray | null {
  mark.lastIndex = from;
  let found = mark.exec(text);
  while (found?.[0] === '<%%' || found?.[0] === '%%>') found = mark.exec(text);
  return found;
}

/** `<%-` drops the blanks before it, if they begin a line or follow another of ERB's marks. */
function withoutIndent(text: string): string {
  let end = text.length;
  while (text[end - 1] === ' ' || text[end - 1] === '\t') end--;
  return end === 0 || text[end - 1] === '\n' || text.endsWith('<%%', end) ? text.slice(0, end) : text;
}

/** Less its comments. A tag that is never closed is text, less its opening mark. */
function* piecesOf(template: string): Generator<Piece> {
  let at = 0;
  while (at < template.length) {
    const opening = nextOf(OPENING, template, at);
    const before = template.slice(at, opening?.index);
    const text = (opening?.[0] === '<%-' ? withoutIndent(before) : before).replaceAll('<%%', '<%');
    if (text !== '') yield { kind: 'text', text };
    if (!opening) return;
    const start = opening.index + opening[0].length;
    const closing = nextOf(CLOSING, template, start);
    if (!closing) return yield { kind: 'text', text: template.slice(start).replaceAll('%%>', '%>') };
    const kind = opening[0] === '<%=' ? 'output' : 'code';
    if (opening[0] !== '<%#') yield { kind, start, end: closing.index, text: template.slice(start, closing.index) };
    if (closing[1]) yield { kind: 'trimmed' };
    at = closing.index + closing[0].length;
  }
}

const isTag = (piece: Piece): piece is ErbTag => piece.kind === 'code' || piece.kind === 'output';

export const erbTagsIn = (template: string): ErbTag[] => [...piecesOf(template)].filter(isTag);

/** All that it gives, if it has no Ruby. */
export function plainTextOfErb(template: string): string | undefined {
  const pieces = [...piecesOf(template)];
  return pieces.some(isTag) ? undefined : pieces.map((piece) => (piece.kind === 'text' ? piece.text : '')).join('');
}

/** A stretch of the program that is copied from the template. */
interface Copy extends Range {
  /** Where it begins in the program. */
  readonly at: number;
  readonly tag: ErbTag;
}

const OUTPUT_CALL = `${ERB_OUTPUT}.<<((`;

/** The program that ERB makes of it. */
function programOf(template: string): { code: string; copies: Copy[] } {
  const code = [`${ERB_OUTPUT} = +""`];
  let length = code[0]!.length;
  const add = (text: string): void => void (text && code.push(text) && (length += text.length));
  // Code that ends its line may go on in the next piece, as after `&&`.
  const separator = (): string => (code.at(-1)!.endsWith('\n') && !code.at(-1)!.endsWith('.freeze\n') ? '' : '; ');
  const copies: Copy[] = [];
  for (const piece of piecesOf(template)) {
    // What follows a comment on its line of the program is lost, so the lines must break where ERB breaks them.
    if (piece.kind === 'trimmed') add('\n');
    else if (piece.kind === 'text') {
      const literal = JSON.stringify(piece.text).replaceAll('#', '\\#');
      add(`${separator()}${ERB_OUTPUT}.<< ${literal}.freeze${piece.text.includes('\n') ? '\n' : ''}`);
    } else {
      add(separator() + (piece.kind === 'output' ? OUTPUT_CALL : ''));
      let { start } = piece;
      // In Ruby, `%%>` stands for `%>`.
      for (const part of piece.text.split(/%(?=%>)/)) {
        copies.push({ start, end: start + part.length, at: length, tag: piece });
        add(part);
        start += part.length + 1;
      }
      if (piece.kind === 'output') add(').to_s)');
    }
  }
  return { code: code.join('') + separator() + ERB_OUTPUT, copies };
}

/** The last that begins at or before an offset in the program, or else the first. */
function copyAt(copies: readonly Copy[], offset: number): Copy | undefined {
  let [low, high] = [0, copies.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (copies[middle]!.at <= offset) low = middle;
    else high = middle - 1;
  }
  return copies[low];
}

function inTemplate(copy: Copy | undefined, offset: number): number {
  return copy ? Math.min(copy.start + Math.max(offset - copy.at, 0), copy.end) : 0;
}

/** The first fault of a program that has some. */
function firstError(code: string, copies: readonly Copy[]): RubyError {
  const { errors } = parseRuby(code, { isPartial: true })!;
  // A block without its end is noticed at the end of the file, and then blamed on where it begins.
  const { message, start, end } = errors.find((it) => it.start < code.length - `; ${ERB_OUTPUT}`.length) ?? errors[0]!;
  const next = copyAt(copies, start + OUTPUT_CALL.length)!;
  if (start < next.at && code.endsWith(OUTPUT_CALL, next.at))
    return { message: 'this tag does not hold one expression', start: next.tag.start, end: next.tag.end };
  const copy = copyAt(copies, start)!;
  const { tag } = copy;
  // Ruby's words would be about what ERB has put after the tag.
  if (inTemplate(copy, start) === tag.end)
    return { message: 'this tag is not complete', start: tag.start, end: tag.end };
  return { message, start: inTemplate(copy, start), end: inTemplate(copy, end) };
}

/** The rules of one file ask one after the other. To keep every template's tree would cost more than parsing again. */
let last: { readonly template: string; readonly tree: RubyTree | undefined } | undefined;

/**
 * The program that ERB makes of it, with ranges in the template and at most one error. What ERB adds has an empty range
 * at the end of the tag before it. Undefined if it nests deeper than the parser can go.
 * @internal
 */
export function parseErb(template: string): RubyTree | undefined {
  if (last?.template !== template) last = { template, tree: treeOf(template) };
  return last.tree;
}

function treeOf(template: string): RubyTree | undefined {
  const { code, copies } = programOf(template);
  const tree = parseRuby(code, { isPartial: true, placeOf: (offset) => inTemplate(copyAt(copies, offset), offset) });
  return tree && tree.errors.length > 0 ? { ...tree, errors: [firstError(code, copies)] } : tree;
}

/** The first fault for which Ruby refuses the template. `unknown` if it nests too deeply to tell. */
export function erbSyntaxError(template: string): RubyError | 'unknown' | undefined {
  if (erbTagsIn(template).length === 0) return undefined;
  const tree = parseErb(template);
  return tree ? (tree.errors[0] ?? regexErrorIn(tree)) : 'unknown';
}

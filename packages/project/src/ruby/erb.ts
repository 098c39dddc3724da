// Templates as Ruby's ERB reads them in the trim mode `-`, which is Puppet's.
import type { Range } from '@pplint/grammar';
import { type RubyError, syntaxErrorsIn } from './prism.ts';

/** The range is that of the Ruby between the tag's marks. */
export interface ErbTag extends Range {
  readonly kind: 'code' | 'output';
  readonly text: string;
}

type Piece = ErbTag | { readonly kind: 'text' | 'trimmed'; readonly text: string };

const OPENING = /^[ \t]*<%-|<%[-%=#]?/gm;
const CLOSING = /-%>(\r?\n)?|%%>|%>/g;

function nextOf(mark: RegExp, text: string, from: number): RegExpExecArray | null {
  mark.lastIndex = from;
  let found = mark.exec(text);
  while (found?.[0] === '<%%' || found?.[0] === '%%>') found = mark.exec(text);
  return found;
}

/** Less its comments. A tag that is never closed is text. */
function* piecesOf(template: string): Generator<Piece> {
  let at = 0;
  for (let opening; (opening = nextOf(OPENING, template, at));) {
    const start = opening.index + opening[0].length;
    const closing = nextOf(CLOSING, template, start);
    if (!closing) break;
    if (opening.index > at) yield { kind: 'text', text: template.slice(at, opening.index) };
    const kind = opening[0] === '<%=' ? 'output' : 'code';
    if (opening[0] !== '<%#') yield { kind, start, end: closing.index, text: template.slice(start, closing.index) };
    if (closing[1]) yield { kind: 'trimmed', text: closing[1] };
    at = closing.index + closing[0].length;
  }
  if (at < template.length) yield { kind: 'text', text: template.slice(at) };
}

const isTag = (piece: Piece): piece is ErbTag => piece.kind === 'code' || piece.kind === 'output';

export const erbTagsIn = (template: string): ErbTag[] => [...piecesOf(template)].filter(isTag);

/** The program that ERB makes of it, less the text, and where each tag's Ruby begins in that. */
function programOf(template: string): { code: string; tags: { tag: ErbTag; at: number }[] } {
  let code = '_erbout = +""';
  const tags = [];
  for (const piece of piecesOf(template)) {
    // What follows a comment on its line of the program is lost, so the lines must break where ERB breaks them.
    if (piece.kind === 'trimmed') code += '\n';
    else if (!isTag(piece)) code += `; _erbout.<< "".freeze${piece.text.includes('\n') ? '\n' : ''}`;
    else {
      code += piece.kind === 'output' ? '; _erbout.<<((' : code.endsWith('\n') ? '' : '; ';
      tags.push({ tag: piece, at: code.length });
      code += piece.text.replaceAll('%%>', ' %>') + (piece.kind === 'output' ? ').to_s)' : '');
    }
  }
  return { code: `${code}; _erbout`, tags };
}

/** The first fault for which Ruby refuses the template. `unknown` if it nests too deeply to tell. */
export function erbSyntaxError(template: string): RubyError | 'unknown' | undefined {
  if (!template.includes('<%')) return undefined;
  const { code, tags } = programOf(template);
  const errors = tags.length > 0 ? syntaxErrorsIn(code) : [];
  if (!errors) return 'unknown';
  const tagAt = (offset: number): (typeof tags)[number] => tags.findLast(({ at }) => at <= offset) ?? tags[0]!;
  // A block without its end is noticed at the end of the file, and then blamed on where it begins.
  const error = errors.find(({ start }) => start < code.length - '; _erbout'.length) ?? errors[0];
  if (!error) return undefined;
  const { tag, at } = tagAt(error.start);
  const inTemplate = (offset: number): number => tag.start + Math.min(Math.max(offset - at, 0), tag.text.length);
  // Ruby's words would be about what ERB has put after the tag.
  if (error.start >= at + tag.text.length)
    return { message: 'this tag is not complete', start: tag.start, end: tag.end };
  return { message: error.message, start: inTemplate(error.start), end: inTemplate(error.end) };
}

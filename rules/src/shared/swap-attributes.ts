import { type Attribute, type Edit, type Range, type SourceFile, walk } from '@pplint/linter/api';
import { indexFrom, isBlank, lineBefore, replace, sourceOf, within } from './edits.ts';

/** What belongs to an attribute besides its own text. A part is undefined where other code shares the line. */
interface Belongings {
  /** The comment lines above it. */
  readonly head: Range | undefined;
  /** After its comma: a comment, and the text of its heredocs. */
  readonly tail: Range | undefined;
}

function headOf(file: SourceFile, attribute: Attribute): Range | undefined {
  const before = lineBefore(file, attribute.start);
  if (!isBlank(before)) return undefined;
  const end = attribute.start - before.length;
  let start = end;
  for (let index = indexFrom(file.comments, end) - 1; index >= 0; index--) {
    const comment = file.comments[index]!;
    const indent = lineBefore(file, comment.start);
    if (!isBlank(indent) || !/^[ \t\r]*\n$/.test(file.text.slice(comment.end, start))) break;
    start = comment.start - indent.length;
  }
  return { start, end };
}

/** Where the text of its heredocs ends, if that is after the attribute itself. */
function endWithHeredocs(attribute: Attribute): number {
  let end = attribute.end;
  walk(attribute.value, (node) => {
    if (node.type === 'Heredoc') end = Math.max(end, node.body.end);
  });
  return end;
}

function belongingsOf(file: SourceFile, attribute: Attribute): Belongings {
  const lineEnd = file.lines.rangeOf(file.lines.lineAt(attribute.end)).end;
  const code = within(file.tokens, { start: attribute.end, end: lineEnd });
  const endsLine = code.every(({ kind }) => kind === ',' || kind === ';');
  const tail = { start: code.at(-1)?.end ?? attribute.end, end: Math.max(lineEnd, endWithHeredocs(attribute)) };
  return { head: headOf(file, attribute), tail: endsLine ? tail : undefined };
}

function swap(file: SourceFile, one: Range | undefined, other: Range | undefined): Edit[] | undefined {
  if (one && other) return [replace(one, sourceOf(file, other)), replace(other, sourceOf(file, one))];
  const lone = one ?? other;
  return lone && !isBlank(sourceOf(file, lone)) ? undefined : [];
}

/** Swaps two attributes of a body with their comments and heredocs. Undefined if something would be left behind. */
export function swapAttributes(file: SourceFile, first: Attribute, second: Attribute): Edit[] | undefined {
  const [one, other] = [belongingsOf(file, first), belongingsOf(file, second)];
  const span = { start: one.head?.start ?? first.start, end: other.tail?.end ?? second.end };

  // Moving either end of a lint:ignore block would change what it covers.
  const crossesBlock = within(file.comments, span).some(
    (comment) => /lint:(end)?ignore/.test(comment.text) && isBlank(lineBefore(file, comment.start)),
  );
  const sharesLine = !(one.head && one.tail && other.head && other.tail);
  const lines = { start: span.start - lineBefore(file, span.start).length, end: span.end };
  const hasHeredoc = within(file.tokens, lines).some(({ kind }) => kind === 'heredoc');
  if (crossesBlock || (sharesLine && hasHeredoc)) return undefined;

  const heads = swap(file, one.head, other.head);
  const tails = swap(file, one.tail, other.tail);
  if (!heads || !tails) return undefined;
  return [...heads, ...swap(file, first, second)!, ...tails].filter((edit) => edit.text !== sourceOf(file, edit));
}

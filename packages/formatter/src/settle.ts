import type { Comment, Edit, Parsed, Range } from '@pplint/grammar';
import * as layout from '@pplint/grammar/layout';

/** Gives each line the indent that `strict_indent` expects. The printer's own is right for all but odd shapes. */
export function indentLines(printed: Parsed, indentWidth: number, strictIndentVersion: number | undefined): Edit[] {
  return layout
    .indentationOf(printed, strictIndentVersion)
    .filter(({ start, end, level }) => end - start !== level * indentWidth)
    .map(({ start, end, level }) => ({ start, end, text: ' '.repeat(level * indentWidth) }));
}

/** Moves the lines that start inside `range`, provided that all but the empty ones have `margin` spaces. */
function shiftLines(text: string, range: Range, shift: number, margin: number): Edit[] {
  if (!shift || margin + shift < 0) return [];
  const edits: Edit[] = [];
  for (
    let start = text.indexOf('\n', range.start) + 1;
    start > 0 && start < range.end;
    start = text.indexOf('\n', start) + 1
  ) {
    if (text[start] === '\n' || text.startsWith('\r\n', start)) continue;
    if (!text.startsWith(' '.repeat(margin), start)) return [];
    edits.push({ start, end: start + margin, text: ' '.repeat(margin + shift) });
  }
  return edits;
}

/** A heredoc with a `|` margin, and a comment of several lines, move as far as the line that they start on. */
export function moveTextBlocks(source: Parsed, printed: Parsed): Edit[] {
  const shiftOf = (before: Range, after: Range): number =>
    layout.indentAt(printed.text, after.start) - layout.indentAt(source.text, before.start);
  const edits = printed.comments.flatMap((comment, index) => {
    if (comment.kind === 'line') return [];
    const shift = shiftOf(source.comments[index]!, comment);
    return shiftLines(printed.text, comment, shift, Math.max(-shift, 0));
  });
  if (!printed.text.includes('@(')) return edits;

  const sourceTags = source.tokens.filter((token) => token.kind === 'heredoc');
  const tags = printed.tokens.filter((token) => token.kind === 'heredoc');
  const bodies = printed.tokens.filter((token) => token.kind === 'heredocBody');
  // They differ when a heredoc opens inside a string.
  if (tags.length !== bodies.length) return edits;
  return edits.concat(
    bodies.flatMap(({ text, start, end }, index) => {
      const margin = /^( *)\|/.exec(text.slice(text.lastIndexOf('\n') + 1))?.[1];
      const shift = shiftOf(sourceTags[index]!, tags[index]!);
      return margin === undefined ? [] : shiftLines(printed.text, { start: start - 1, end }, shift, margin.length);
    }),
  );
}

/** The indices of comments that follow code on consecutive lines and start in one column. */
function commentColumns({ text, comments }: Parsed): number[][] {
  const runs: number[][] = [];
  let previous: Comment | undefined;
  comments.forEach((comment, index) => {
    const isTrailing = comment.kind === 'line' && !layout.startsLine(text, comment.start);
    if (isTrailing) {
      const isBelow = previous && text.indexOf('\n', previous.end) === text.lastIndexOf('\n', comment.start);
      if (isBelow && layout.columnOf(text, previous!.start) === layout.columnOf(text, comment.start))
        runs.at(-1)!.push(index);
      else runs.push([index]);
    }
    previous = isTrailing ? comment : undefined;
  });
  return runs.filter((run) => run.length > 1);
}

/** Comments that the author lined up stay lined up when the code before them changes its width. */
export function alignComments(source: Parsed, printed: Parsed): Edit[] {
  const { text } = printed;
  return commentColumns(source).flatMap((run) => {
    const gaps = run.map((index) => {
      const end = printed.comments[index]!.start;
      const start = layout.blanksBefore(text, end);
      return { start, end, column: layout.columnOf(text, start) };
    });
    if (gaps.some((gap) => gap.column === 0)) return [];
    const narrowest = run.reduce((least, index) => {
      const { start } = source.comments[index]!;
      return Math.min(least, start - layout.blanksBefore(source.text, start));
    }, Infinity);
    const column = gaps.reduce((most, gap) => Math.max(most, gap.column), 0) + Math.max(narrowest, 1);
    return gaps
      .filter((gap) => gap.column + gap.end - gap.start !== column)
      .map(({ start, end, column: codeEnd }) => ({ start, end, text: ' '.repeat(column - codeEnd) }));
  });
}

/** Ends the lines as the source's first one ends. Strings, heredocs and comments keep their own. */
export function restoreLineEndings(source: Parsed, { text, tokens, comments }: Parsed): Edit[] {
  if (source.text[source.text.indexOf('\n') - 1] !== '\r') return [];
  return [...text.matchAll(/(?<!\r)\n/g)]
    .filter(({ index }) => !layout.covers(tokens, index) && !layout.covers(comments, index))
    .map(({ index }) => ({ start: index, end: index, text: '\r' }));
}

/** Puts back what stood after each `# fmt: off`. */
export function restoreUnformatted(source: Parsed, printed: Parsed): Edit[] {
  const originals = layout.unformattedRanges(source);
  return layout.unformattedRanges(printed).flatMap((range, index) => {
    const text = source.text.slice(originals[index]!.start, originals[index]!.end);
    return text === printed.text.slice(range.start, range.end) ? [] : [{ ...range, text }];
  });
}

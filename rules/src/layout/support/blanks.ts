import { layout, type Parsed, type Range } from '@pplint/linter/api';

/** The matches of a global pattern that start outside every string, heredoc, regex and comment. */
export function blanksMatching({ text, tokens, comments }: Parsed, pattern: RegExp): Range[] {
  const found: Range[] = [];
  for (const { index, 0: match } of text.matchAll(pattern)) {
    if (layout.covers(comments, index) || layout.covers(tokens, index)) continue;
    found.push({ start: index, end: index + match.length });
  }
  return found;
}

/** The empty lines that end the file; in a file with no code, none. */
export function emptyLinesAtEnd(file: Parsed): Range[] {
  const last = layout.piecesOf(file).at(-1);
  return last ? emptyLinesIn(file.text, { start: last.end, end: file.text.length }) : [];
}

/** The whole lines inside a run of whitespace, each with its line break. */
export function emptyLinesIn(text: string, gap: Range): Range[] {
  const lines: Range[] = [];
  let start = gap.start === 0 ? 0 : -1;
  for (let at = gap.start; at < gap.end; at++) {
    if (text[at] !== '\n') continue;
    if (start !== -1) lines.push({ start, end: at + 1 });
    start = at + 1;
  }
  return lines;
}

/** A finding marks an empty line without spilling into the next. */
export function startOf({ start }: Range): Range {
  return { start, end: start };
}

import { didYouMean as nearest } from '@pplint/analysis';

/** A clause to end a message with, or nothing if no candidate is near. */
export function didYouMean(word: string, candidates: readonly string[]): string {
  const meant = candidates.find((candidate) => candidate.startsWith(word)) ?? nearest(word, candidates);
  return meant ? `; did you mean ${meant}?` : '';
}

/** Breaks each line of the text at spaces. */
export function wrap(text: string, width = 100): string {
  return text.replace(new RegExp(`(?=.{${width + 1}})(.{1,${width}}) +`, 'g'), '$1\n');
}

/** Lines whose cells stand in columns. */
export function table(rows: readonly (readonly string[])[], indent = '  '): string {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  return rows
    .map(
      (row) =>
        `${indent}${row
          .map((cell, column) => cell.padEnd(widths[column]!))
          .join('  ')
          .trimEnd()}\n`,
    )
    .join('');
}

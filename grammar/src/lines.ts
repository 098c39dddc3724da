import type { Range } from './ast.ts';

/** Both count from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** How many of the ascending numbers are below the limit. */
function countBelow(numbers: readonly number[], limit: number): number {
  let low = 0;
  let high = numbers.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (numbers[middle]! < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

function lowSurrogatesIn(text: string): number[] {
  return /[\udc00-\udfff]/.test(text) ? Array.from(text.matchAll(/[\udc00-\udfff]/g), ({ index }) => index) : [];
}

/** Maps offsets to lines. Only LF ends a line, as in Puppet. */
export class Lines {
  readonly #text: string;
  #knownStarts: number[] | undefined;
  #lowSurrogates: number[] | undefined;

  constructor(text: string) {
    this.#text = text;
  }

  /** Found on demand, since most files have no finding. */
  #starts(): readonly number[] {
    if (this.#knownStarts) return this.#knownStarts;
    const text = this.#text;
    const starts = [0];
    for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
    return (this.#knownStarts = starts);
  }

  get count(): number {
    return this.#starts().length;
  }

  lineAt(offset: number): number {
    return countBelow(this.#starts(), offset + 1) || 1;
  }

  startOf(line: number): number {
    return this.#starts()[line - 1] ?? this.#text.length;
  }

  /** The line without its CR and LF. */
  rangeOf(line: number): Range {
    const start = this.startOf(line);
    const next = this.#starts()[line];
    if (next === undefined) return { start, end: this.#text.length };
    return { start, end: next - (next - start > 1 && this.#text[next - 2] === '\r' ? 2 : 1) };
  }

  textOf(line: number): string {
    const { start, end } = this.rangeOf(line);
    return this.#text.slice(start, end);
  }

  /** Columns count code points, as Puppet's do. */
  positionAt(offset: number): Position {
    const line = this.lineAt(offset);
    const start = this.startOf(line);
    // Counted from a list, since one long line can have thousands of findings.
    this.#lowSurrogates ??= lowSurrogatesIn(this.#text);
    const pairs = countBelow(this.#lowSurrogates, offset) - countBelow(this.#lowSurrogates, start);
    return { line, column: offset - start - pairs + 1 };
  }
}

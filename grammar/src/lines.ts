import type { Range } from './ast.ts';

/** Both count from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** Maps offsets to lines. Only LF ends a line, as in Puppet. */
export class Lines {
  readonly #text: string;
  readonly #starts: number[] = [0];

  constructor(text: string) {
    this.#text = text;
    for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) this.#starts.push(at + 1);
  }

  get count(): number {
    return this.#starts.length;
  }

  lineAt(offset: number): number {
    let low = 0;
    let high = this.#starts.length;
    while (high - low > 1) {
      const middle = (low + high) >>> 1;
      if (this.#starts[middle]! <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  startOf(line: number): number {
    return this.#starts[line - 1] ?? this.#text.length;
  }

  /** The line without its CR and LF. */
  rangeOf(line: number): Range {
    const start = this.startOf(line);
    const next = this.#starts[line];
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
    let column = 1;
    for (let at = this.startOf(line); at < offset; at++) {
      const isLowSurrogate = (this.#text.charCodeAt(at) & 0xfc00) === 0xdc00;
      if (!isLowSurrogate) column++;
    }
    return { line, column };
  }
}

import { groupBy } from '@pplint/base/collections';
import * as layout from '@pplint/grammar/layout';
import { type Doc, flatText } from './docs.ts';
import type { Printer } from './printer.ts';

interface Row {
  /** The source column of the token to align, and the same counted from the start of the row. */
  readonly column: number;
  readonly offset: number;
  readonly isPadded: boolean;
  readonly head: Doc;
  /** Filled in once all rows are known. */
  readonly padding: Doc[];
  readonly run: number;
}

const MAX_GROWTH = 8;

/** A column that the author may have lined up, such as the `=` of assignments. It is kept, but never introduced. */
export class Column {
  readonly #printer: Printer;
  readonly #rows: Row[] = [];
  #run = 0;

  constructor(printer: Printer) {
    this.#printer = printer;
  }

  /** The gap before the next token, which follows `head` in a row that begins at `start`. */
  gapAfter(head: Doc, start: number): Doc {
    return [this.paddingAfter(head, start), this.#printer.space()];
  }

  /** What that gap needs beyond its one space. */
  paddingAfter(head: Doc, start: number): Doc {
    const printer = this.#printer;
    const { text } = printer;
    const end = printer.next!.start;
    if (printer.hasTrivia() || printer.isUnformatted) return '';
    if (!layout.startsLine(text, start) || layout.hasLineBreak(text, start, end)) return '';
    const offset = layout.widthOf(text.slice(start, end));
    const column = start - layout.blanksBefore(text, start) + offset;
    const isPadded = end - layout.blanksBefore(text, end) > 1;
    const padding: Doc[] = [];
    this.#rows.push({ column, offset, isPadded, head, padding, run: this.#run });
    return padding;
  }

  /** Rows on either side of this point are aligned only if the author put them in the same column. */
  endRun(): void {
    this.#run++;
  }

  align(): void {
    if (!this.#rows.some((row) => row.isPadded)) return;
    const widths = new Map<Row, number>();
    for (const row of this.#rows) {
      const flat = flatText(row.head);
      if (flat !== undefined) widths.set(row, layout.widthOf(flat));
    }
    const rows = [...widths.keys()];
    const pad = (aligned: readonly Row[], offset: number): void => {
      for (const row of aligned) row.padding[0] = ' '.repeat(Math.max(offset - widths.get(row)! - 1, 0));
    };
    const offsetOf = (aligned: readonly Row[]): number =>
      aligned.reduce((offset, row) => Math.max(offset, widths.get(row)! + 1), aligned[0]!.offset);

    const columns = [...groupBy(rows, (row) => row.column).values()].filter(isLinedUp);
    for (const aligned of columns) pad(aligned, offsetOf(aligned));

    const linedUp = new Set(columns.flat());
    for (const run of groupBy(rows, (row) => row.run).values()) {
      const aligned = run.filter((row) => linedUp.has(row));
      const isOneColumn = isLinedUp(aligned) && aligned.every((row) => row.column === aligned[0]!.column);
      if (!isOneColumn || aligned.length * 2 <= run.length) continue;
      // A row that is too long for the column sticks out, unless it is nearly short enough and padded too.
      const limit = offsetOf(aligned) + MAX_GROWTH;
      pad(run, offsetOf([...aligned, ...run.filter((row) => row.isPadded && widths.get(row)! < limit)]));
    }

    const indent = this.#rows[0]!.column - this.#rows[0]!.offset;
    const staysPut = (row: Row): boolean =>
      row.column - row.offset === indent && widths.get(row)! + flatText(row.padding)!.length + 1 === row.offset;
    if (!this.#rows.every(staysPut)) this.#printer.mayMoveAgain = true;
  }
}

function isLinedUp(rows: readonly Row[]): boolean {
  return rows.length > 1 && rows.some((row) => row.isPadded);
}

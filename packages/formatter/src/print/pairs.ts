import type { HashLiteral, Range, Selector } from '@pplint/grammar';
import * as layout from '@pplint/grammar/layout';
import type { Breaking } from './cursor.ts';
import { type Doc, flatText, group, ifBreak } from './docs.ts';
import type { Printer } from './printer.ts';

/** Prints `key => value` pairs, and pads the keys of those that have a line to themselves. */
export class Arrows {
  readonly #printer: Printer;
  readonly #keys: { readonly width: number; readonly padding: Doc[] }[] = [];

  constructor(printer: Printer) {
    this.#printer = printer;
  }

  print(pair: layout.Pair, isAligned: boolean): Doc {
    const printer = this.#printer;
    const key = printer.print(pair.type === 'Entry' ? pair.key : pair.name);
    const flat = flatText(key);
    const padding: Doc[] = [];
    if (isAligned && flat !== undefined && !printer.hasTrivia())
      this.#keys.push({ width: layout.widthOf(flat), padding });
    return [flat ?? key, padding, printer.space(), printer.token(), printer.space(), printer.print(pair.value)];
  }

  /** `authorsColumn` counts from the start of a key, and is kept if there is room. */
  align(breaking: Breaking, authorsColumn = 0): void {
    const column = Math.max(layout.arrowColumn(this.#keys.map((key) => key.width)), authorsColumn);
    for (const { width, padding } of this.#keys) {
      const spaces = ' '.repeat(column - width - 1);
      if (spaces !== '') padding.push(breaking === 'soft' ? ifBreak(spaces) : spaces);
    }
  }
}

/** Labels that mostly head nested selectors read like those of a case, so they get a column only from the author. */
function isOutline(printer: Printer, pairs: readonly layout.Pair[]): boolean {
  const tall = pairs.filter(({ value }) => value.type === 'Selector' && printer.spansLines(value));
  return tall.length * 2 > pairs.length && !pairs.some(({ arrow }) => printer.isPadded(arrow.start));
}

/** Where all arrows stand, if the author lined them up. Sibling hashes often share a column that is wider than one needs. */
function sharedColumn(text: string, pairs: readonly layout.Pair[]): number {
  const columnOf = (pair: layout.Pair): number => layout.widthOf(text.slice(pair.start, pair.arrow.start));
  if (pairs.length < 2 || !pairs.every((pair) => layout.isAlignable(text, pair) && layout.startsLine(text, pair.start)))
    return 0;
  const column = columnOf(pairs[0]!);
  return pairs.every((pair) => columnOf(pair) === column) ? column : 0;
}

/** Pairs are all on one line, or each on its own. */
export function breakingOf({ text }: Printer, { start, end }: Range): Breaking {
  return layout.hasLineBreak(text, start, end) ? 'always' : 'soft';
}

/** From the gap before the first pair to the end of the last one. */
export function printPairs(printer: Printer, pairs: readonly layout.Pair[], breaking: Breaking): Doc {
  const arrows = new Arrows(printer);
  const parts: Doc[] = [];
  pairs.forEach((pair, index) => {
    if (index > 0) parts.push(printer.separator());
    const getsOwnLine = printer.canBreak(breaking) && !layout.followsComment(printer.text, pair);
    const gap = printer.gap(' ', breaking, index === 0 ? 'opening' : 'between');
    parts.push(gap, arrows.print(pair, getsOwnLine));
  });
  if (printer.isInResource || pairs[0]!.type === 'Attribute') arrows.align(breaking);
  else if (!isOutline(printer, pairs)) arrows.align(breaking, sharedColumn(printer.text, pairs));
  return parts;
}

/** The comma after a last item: there exactly when the closing bracket goes to the next line. */
export function trailingComma(printer: Printer, breaking: Breaking): Doc {
  const kept = printer.dropComma();
  if (kept !== undefined) return kept;
  if (!printer.canBreak(breaking)) return '';
  return breaking === 'soft' ? ifBreak(',') : ',';
}

/** Brackets with nothing but comments between them. */
export function printEmpty(printer: Printer, padding: '' | ' '): Doc {
  const opener = printer.token();
  const comma = printer.dropComma();
  return [
    opener,
    comma ?? '',
    printer.gap(comma || printer.hasTrivia() ? padding : '', 'kept', 'empty'),
    printer.token(),
  ];
}

/** `{ pair, … }` */
export function printBracedPairs(printer: Printer, pairs: readonly layout.Pair[], braces: Range): Doc {
  if (pairs.length === 0) return printEmpty(printer, ' ');
  const breaking = breakingOf(printer, braces);
  return group([
    printer.token(),
    printer.indented(() => [printPairs(printer, pairs, breaking), trailingComma(printer, breaking)]),
    printer.gap(' ', breaking, 'closing'),
    printer.token(),
  ]);
}

/** The entries of a hash or selector. Without braces, which a list prints itself, a selector has one entry. */
export function printEntries(printer: Printer, { entries, braces }: HashLiteral | Selector): Doc {
  if (braces) return printBracedPairs(printer, entries, braces);
  const arrows = new Arrows(printer);
  return entries.map((entry, index) => [
    index > 0 ? [printer.separator(), printer.space()] : '',
    arrows.print(entry, false),
  ]);
}

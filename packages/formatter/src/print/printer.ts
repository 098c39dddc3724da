import type { Node, Parsed, Range } from '@pplint/grammar';
import * as layout from '@pplint/grammar/layout';
import { longLinesOf } from '../lines.ts';
import { Cursor } from './cursor.ts';
import { type Doc, flatText, indent } from './docs.ts';

export interface Widths {
  readonly indentWidth: number;
  readonly lineWidth: number;
}

/** What the functions that print nodes share. They must ask for tokens and gaps in source order. */
export class Printer extends Cursor {
  readonly text: string;
  readonly widths: Widths;
  /** Set when a choice rested on spacing that printing has changed, so that the next run could choose otherwise. */
  mayMoveAgain = false;
  /** Set in a table of types that the author lined up, where one wider type would push every row aside. */
  isInTable = false;
  /** Set where `arrow_alignment` applies. */
  isInResource = false;
  readonly #printNode: (printer: Printer, node: Node) => Doc;
  readonly #longLines: readonly Range[];
  #depth = 0;

  constructor(parsed: Parsed, widths: Widths, printNode: (printer: Printer, node: Node) => Doc) {
    super(parsed);
    this.text = parsed.text;
    this.widths = widths;
    this.#printNode = printNode;
    this.#longLines = longLinesOf(parsed, widths.lineWidth);
  }

  /** What fitted on its line is plain text, which is quick to print. If the line grows too long, another pass breaks it. */
  print(node: Node): Doc {
    const doc = this.#printNode(this, node);
    if (typeof doc === 'string' || layout.covers(this.#longLines, node.start)) return doc;
    return layout.hasLineBreak(this.text, node.start, node.end) ? doc : (flatText(doc) ?? doc);
  }

  indented(build: () => Doc, levels = 1): Doc {
    this.#depth += levels;
    let doc = build();
    this.#depth -= levels;
    for (let level = 0; level < levels; level++) doc = indent(doc);
    return doc;
  }

  within(context: 'isInTable' | 'isInResource', applies: boolean, build: () => Doc): Doc {
    const outer = this[context];
    this[context] ||= applies;
    const doc = build();
    this[context] = outer;
    return doc;
  }

  /** Whether more than one space comes before `offset`. */
  isPadded(offset: number): boolean {
    return this.text.startsWith('  ', offset - 2) && !layout.startsLine(this.text, offset);
  }

  /** The width left for something that moves to a line of its own, one level down. */
  get roomBelow(): number {
    return this.widths.lineWidth - (this.#depth + 1) * this.widths.indentWidth;
  }

  /** For what leads a line: it stays whole, and what follows it breaks, unless it is itself too long. */
  whole(doc: Doc): Doc {
    const flat = flatText(doc);
    return flat !== undefined && flat.length <= this.roomBelow * 0.75 ? flat : doc;
  }

  printWhole(node: Node): Doc {
    return this.whole(this.print(node));
  }

  /** The `,` or `;` after an item. */
  separator(): Doc {
    return this.canLift ? this.lift() : [this.tight(), this.token()];
  }

  /** Drops the comma after the last item, so that the caller can decide on one. Returns it if it has to stay. */
  dropComma(): Doc | undefined {
    if (!this.isAt(',')) return undefined;
    if (!this.canLift && this.isAtLineBreak) return this.separator();
    this.lift();
    return undefined;
  }
}

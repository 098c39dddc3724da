import { layout, type Node, type Parsed } from '@pplint/grammar';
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
  readonly print: (node: Node) => Doc;
  /** Set in a table of types that the author lined up, where one wider type would push every row aside. */
  isInTable = false;
  /** Set where `arrow_alignment` applies. */
  isInResource = false;
  #depth = 0;

  constructor(parsed: Parsed, widths: Widths, printNode: (printer: Printer, node: Node) => Doc) {
    super(parsed);
    this.text = parsed.text;
    this.widths = widths;
    this.print = (node) => printNode(this, node);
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

// Whether two texts of several lines differ, and where. An edit to a template gives each of its unknown parts a new
// print, so here those go by their labels: none is taken to give the very line that has come or gone.
import type { Pieces, When } from '@pplint/catalog/snapshots';

interface Stretch {
  readonly text: string;
  readonly isWholeLine: boolean;
  /** Of the innermost branch that holds it. */
  readonly when: When | undefined;
}

class Outline {
  readonly stretches: Stretch[] = [];
  /** Of the unknown parts and the branches. */
  readonly labels = new Set<string | undefined>();
  /** The prints of the unknown parts, each with that of its branch. */
  readonly unknowns: string[] = [];

  constructor(pieces: Pieces) {
    this.#add(pieces, undefined, true);
  }

  /** Gives whether it ends at the start of a line. */
  #add(pieces: Pieces, when: When | undefined, startsLine: boolean): boolean {
    return pieces.reduce((isAtStart: boolean, piece) => {
      if (typeof piece === 'string') {
        for (const [index, text] of linesOf(piece).entries())
          this.stretches.push({ text, when, isWholeLine: (isAtStart || index > 0) && text.endsWith('\n') });
        return piece === '' ? isAtStart : piece.endsWith('\n');
      }
      if ('branches' in piece) {
        for (const branch of piece.branches) if (branch.pieces.some(Boolean)) this.labels.add(branch.when.text);
        return piece.branches.map((it) => this.#add(it.pieces, it.when, isAtStart)).every(Boolean);
      }
      this.labels.add(piece.label);
      this.unknowns.push(`${piece.print} ${when?.print}`);
      return false;
    }, startsLine);
  }
}

export const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

const isWithin = (some: Outline, all: Outline): boolean => [...some.labels].every((label) => all.labels.has(label));

/** Those that the other text has nowhere, and has no new unknown or branch to make up for. */
function onlyIn(own: Outline, other: Outline): Stretch[] {
  if (!isWithin(other, own)) return [];
  const texts = new Set(other.stretches.map(({ text }) => text));
  const hasSameParts = isWithin(own, other);
  return own.stretches.filter(({ text, isWholeLine }) => !texts.has(text) && (isWholeLine || hasSameParts));
}

/** Without a condition, they differ on every node. Undefined if it is not known that they do, or not all of where. */
export function whereLinesDiffer(
  before: Pieces,
  after: Pieces,
): { readonly condition: string | undefined } | undefined {
  const [old, fresh] = [new Outline(before), new Outline(after)];
  if (![old, fresh].every(({ stretches }) => stretches.some(({ isWholeLine }) => isWholeLine))) return undefined;
  const edits = [...onlyIn(old, fresh), ...onlyIn(fresh, old)];
  if (edits.length === 0) return undefined;
  if (edits.some(({ when }) => when?.text === undefined)) return { condition: undefined };

  const conditions = new Map(edits.map(({ when }) => [when!.print, when!.text]));
  const restOf = ({ stretches, unknowns }: Outline): string =>
    JSON.stringify([
      stretches.flatMap(({ text, when }) => (when && conditions.has(when.print) ? [] : [text, when?.print])),
      unknowns.filter((print) => !conditions.has(print.split(' ')[1]!)),
    ]);
  return restOf(old) === restOf(fresh) ? { condition: [...new Set(conditions.values())].join(', or ') } : undefined;
}

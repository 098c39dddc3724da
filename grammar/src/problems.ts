import type { Range } from './ast.ts';
import type { SyntaxProblem } from './parsed.ts';

export type Details = Pick<SyntaxProblem, 'help' | 'related' | 'fix'>;

/** How many brackets, blocks, prefix operators and interpolations may enclose one another. */
export const MAX_NESTING = 250;

/** How many operators may form a chain, such as `a -> b -> c`. Puppet itself runs out of stack below this. */
export const MAX_CHAIN = 2000;

/** How deep the tree may be, where a link of such a chain counts half. Walkers may recurse on that promise. */
export const MAX_DEPTH = MAX_CHAIN / 2;

/** Thrown to give up on a file that exceeds one of these. */
export class TooDeep extends Error {
  readonly at: Range;

  constructor(at: Range) {
    super('nested too deeply');
    this.at = at;
  }
}

/** What one pass over a file found wrong, in the order of finding. */
export class Problems {
  readonly list: SyntaxProblem[] = [];
  recovered = false;

  /** The code is wrong, but what it means is plain. */
  flag(at: Range, code: string, message: string, details?: Details): void {
    this.list.push({ start: at.start, end: at.end, code, message, ...details });
  }

  /** The code is wrong, and the tree holds a guess. */
  guess(at: Range, code: string, message: string, details?: Details): void {
    this.recovered = true;
    this.flag(at, code, message, details);
  }
}

/** Source text, short and on one line, for use in a message. */
export function excerpt(text: string): string {
  const line = /^[^\r\n]{0,40}/u.exec(text)![0];
  return line.length < text.length ? `${line}…` : line;
}

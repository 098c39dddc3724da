import { skipBlanks } from '../lexer/characters.ts';
import { T, type Lexeme } from '../lexer/terminals.ts';
import { Lines } from '../lines.ts';

export const CLOSER_OF: Readonly<Record<string, string | undefined>> = { '{': '}', '[': ']', '(': ')' };

interface Open {
  readonly token: Lexeme;
  readonly indent: number;
  /** The first later line that is indented no further than the opening one. */
  stop: number;
}

/** How far down the stack a closing bracket looks for its partner. */
const REACH = 8;

/**
 * Decides, by counting and by indentation, which opening brackets have no partner.
 * Maps each to the offset where its content seems to stop.
 */
export function findUnclosed(text: string, stream: readonly Lexeme[]): Map<Lexeme, number> {
  const lines = new Lines(text);
  const unclosed = new Map<Lexeme, number>();
  const surplus = countSurplus(stream);
  let stack: Open[] = [];
  const outsideStrings: Open[][] = [];
  const running: Open[] = [];
  const abandon = (open: Open, at: number): void => {
    unclosed.set(open.token, Math.min(open.stop, at));
    surplus[CLOSER_OF[open.token.kind]!]!--;
  };

  let indent = 0;
  let nextLineStart = 0;
  let previous: Lexeme | undefined;
  for (const token of stream) {
    const { kind, tokenType: type } = token;
    let isLeading = false;
    if (token.start >= nextLineStart && outsideStrings.length === 0 && type !== T.End && kind !== 'eppText') {
      const line = lines.lineAt(token.start);
      const lineStart = lines.startOf(line);
      nextLineStart = lines.startOf(line + 1);
      isLeading = skipBlanks(text, lineStart) === token.start;
      if (isLeading && !continuesLine(previous, token)) {
        indent = token.start - lineStart;
        while (running.length > 0 && running.at(-1)!.indent >= indent) running.pop()!.stop = token.start;
      }
    }
    previous = token;

    if (type === T.StringStart || type === T.Heredoc) {
      outsideStrings.push(stack);
      stack = [];
    } else if (type === T.StringEnd) stack = outsideStrings.pop()!;
    else if (type === T.InterpolationEnd || type === T.End) {
      for (const open of stack.splice(0)) abandon(open, token.start);
    } else if (CLOSER_OF[kind]) {
      const open = { token, indent, stop: Infinity };
      stack.push(open);
      running.push(open);
    } else if (kind in surplus) {
      const near = stack.slice(-REACH);
      const fits = (open: Open): boolean => CLOSER_OF[open.token.kind] === kind;
      let index = near.findLastIndex(fits);
      if (index === -1) continue;
      if (isLeading && surplus[kind]! > 0 && near[index]!.indent > indent) {
        const aligned = near.findLastIndex((open) => fits(open) && open.indent === indent);
        if (aligned !== -1) index = aligned;
      }
      const inner = near.slice(index + 1);
      // The brackets in between are closed later, so this one is a stray.
      if (inner.some((open) => surplus[CLOSER_OF[open.token.kind]!]! <= 0) && surplus[kind]! < 0) continue;
      for (const open of inner) abandon(open, token.start);
      stack.length -= near.length - index;
    }
  }
  return unclosed;
}

/** For each closing bracket, how many too few there are. */
export function countSurplus(stream: readonly Lexeme[]): Record<string, number> {
  const surplus: Record<string, number> = { '}': 0, ']': 0, ')': 0 };
  for (const { kind } of stream) {
    const closer = CLOSER_OF[kind];
    if (closer) surplus[closer]!++;
    else if (kind in surplus) surplus[kind]!--;
  }
  return surplus;
}

function continuesLine(previous: Lexeme | undefined, token: Lexeme): boolean {
  const isLogical = (each: Lexeme | undefined): boolean => each?.tokenType === T.And || each?.tokenType === T.Or;
  return isLogical(previous) || isLogical(token);
}

import type { Token } from '@pplint/grammar';
import { withoutLeadingColons } from '@pplint/grammar/names';

/** A bracket that is open at the cursor. Half-typed code has no reliable tree, but it does have tokens. */
export interface Bracket {
  /** The index of its token; -1 stands for the file. */
  readonly open: number;
  /** The indexes of the tokens directly inside it, up to the cursor. An inner pair of brackets counts as its two ends. */
  readonly inside: number[];
}

const CLOSERS: Readonly<Record<string, string>> = { '{': '}', '[': ']', '(': ')', '<|': '|>', '<<|': '|>>' };
const IS_CLOSER = new Set(Object.values(CLOSERS));

export const opens = (token: Token): boolean => token.kind in CLOSERS;
export const closes = (token: Token): boolean => IS_CLOSER.has(token.kind);

/** Innermost first, for the tokens that end by the offset. The last is the file. */
export function bracketsAt(tokens: readonly Token[], offset: number): [Bracket, ...Bracket[]] {
  const stack: Bracket[] = [{ open: -1, inside: [] }];
  for (const [index, token] of tokens.entries()) {
    if (token.end > offset) break;
    if (closes(token)) {
      const depth = stack.findLastIndex(({ open }) => CLOSERS[tokens[open]?.kind ?? ''] === token.kind);
      if (depth > 0) stack.length = depth;
    }
    if (token.kind !== 'heredocBody') stack.at(-1)!.inside.push(index);
    if (opens(token)) stack.push({ open: index, inside: [] });
  }
  return stack.reverse() as [Bracket, ...Bracket[]];
}

interface OpenCall {
  readonly name: string;
  /** The receiver of a method call is argument 0. */
  readonly argument: number;
}

/** The call whose `(` this is. */
export function callOf(tokens: readonly Token[], { open, inside }: Bracket): OpenCall | undefined {
  const [before, callee] = [tokens[open - 2], tokens[open - 1]];
  const isNamed = callee?.kind === 'name' || callee?.text === 'type';
  if (tokens[open]?.kind !== '(' || !isNamed || definesName(before)) return undefined;
  const commas = inside.filter((index) => tokens[index]!.kind === ',').length;
  return { name: withoutLeadingColons(callee.text), argument: commas + (before?.kind === '.' ? 1 : 0) };
}

export const definesName = (token: Token | undefined): boolean =>
  ['class', 'define', 'function', 'plan'].includes(token?.text ?? '');

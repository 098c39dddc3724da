import { types } from '@pplint/analysis';
import { BUDGETS } from '../budgets.ts';
import { type Condition, NEVER } from '../logic/condition.ts';
import { choose } from './choices.ts';
import type { Context } from './context.ts';
import { type Option, Text, Unknown, type Value } from './value.ts';

const SKIPPED = "a template's text";

/** Stands for a text that nothing needs. */
export const skippedText = (context: Context, type = types.string()): Value => context.unknown(type, SKIPPED);

export const isSkippedText = (value: Value): boolean => value instanceof Unknown && value.label === SKIPPED;

/** A string, or what stands for one in a text. */
type Piece = Text | Text['parts'][number];

function joined(pieces: readonly Piece[]): Value {
  const parts: Text['parts'][number][] = [];
  for (const piece of pieces) {
    for (const part of piece instanceof Text ? piece.parts : [piece]) {
      if (typeof part === 'string' && typeof parts.at(-1) === 'string') parts[parts.length - 1] += part;
      else if (part !== '') parts.push(part);
    }
  }
  return parts.length > 1 || typeof parts[0] === 'object' ? new Text(parts) : (parts[0] ?? '');
}

/** The text that a template has given so far, each piece with the condition under which it is there. */
export class Output {
  readonly #pieces: Option<Piece>[] = [];
  #characters = 0;

  constructor(
    readonly context: Context,
    readonly when = context.path,
  ) {}

  get length(): number {
    return this.#pieces.length;
  }

  /** On the current path. The value must be a text already. */
  add(text: Value): void {
    const { path } = this.context;
    if (path === NEVER || text === '') return;
    this.#characters += typeof text === 'string' ? text.length : 1;
    this.#pieces.push({ when: path, value: text as Piece });
  }

  /** Puts one unknown in place of all that was added since it had that length. */
  blurFrom(length: number): void {
    this.#pieces.length = length;
    this.add(this.context.unknown(types.string()));
  }

  /** Neighbouring branches of a conditional become one choice. */
  text(): Value {
    const { context, when } = this;
    const { conditions } = context;
    if (this.#characters > BUDGETS.templateCharacters) return context.beyond('templateCharacters', types.string());
    const whole: Piece[] = [];
    let branches: Option[] = [];
    let rest = when;
    const endChoice = (): void => {
      if (branches.length > 0) whole.push(choose(context, [...branches, { when: rest, value: '' }]) as Piece);
      [branches, rest] = [[], when];
    };
    for (const [path, pieces] of this.#stretches()) {
      if (branches.length >= BUDGETS.alternatives - 1 || !conditions.implies(path, rest)) endChoice();
      if (path === when) whole.push(joined(pieces) as Piece);
      else {
        branches.push({ when: path, value: joined(pieces) });
        rest = conditions.without(rest, path);
      }
    }
    endChoice();
    return joined(whole);
  }

  *#stretches(): Generator<readonly [Condition, Piece[]]> {
    const pieces = this.#pieces;
    for (let from = 0, to = 0; from < pieces.length; from = to) {
      while (pieces[to]?.when === pieces[from]!.when) to++;
      yield [pieces[from]!.when, pieces.slice(from, to).map(({ value }) => value)];
    }
  }
}

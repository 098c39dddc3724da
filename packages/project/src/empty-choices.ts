// V8 compiles a regex by following every way through its choices that match nothing, and no timer can stop that.
import { perObject } from '@pplint/base/collections';

const MAX_WAYS = 1000;

/** A group's opening or an atom, and any repeat that lets it match nothing. */
const PIECE = /(\((?:\?(?:<?[=!]|<\w+>|:))?|\\.|\[(?:\\.|[^\]])*\]|[^])(?:([*?]|\{0[,\d]*\})|\+|\{[,\d]+\})?\??/g;

class Group {
  /** How many of the group's finished alternatives can match nothing. */
  #empty = 0;
  #mostWays = 1;
  /** Whether the alternative that is being read can still match nothing. */
  #mayBeEmpty = true;
  #ways = 1;

  constructor(readonly looksAround = false) {}

  add(mayBeEmpty: boolean, ways = 1): void {
    this.#mayBeEmpty &&= mayBeEmpty;
    this.#ways *= ways;
  }

  /** Ends an alternative, and tells of the group so far. */
  next(): { readonly mayBeEmpty: boolean; readonly ways: number } {
    if (this.#mayBeEmpty) this.#empty += this.#ways;
    this.#mostWays = Math.max(this.#mostWays, this.#ways, this.#empty);
    [this.#mayBeEmpty, this.#ways] = [true, 1];
    return { mayBeEmpty: this.looksAround || this.#empty > 0, ways: this.#mostWays };
  }
}

/** As in `(|)(|)(|)…`. */
export const hasTooManyEmptyChoices = perObject(({ source }: RegExp): boolean => {
  const open = [new Group()];
  for (const [, piece = '', optional] of source.matchAll(PIECE)) {
    if (piece[0] === '(') open.push(new Group(/[=!]$/.test(piece)));
    else if (piece === '|') open.at(-1)!.next();
    else if (piece === ')') {
      const { mayBeEmpty, ways } = open.pop()!.next();
      open.at(-1)!.add(mayBeEmpty || optional !== undefined, ways);
    } else open.at(-1)!.add(optional !== undefined || /^([$^]|\\[bB])$/.test(piece));
  }
  return open[0]!.next().ways > MAX_WAYS;
});

// The unknowns of a site. Code that is evaluated again gets the same ones, so that what it builds from them is equal,
// and each has a rank and a hash that do not depend on what was evaluated before.
import { type PuppetType, types } from '@pplint/analysis';
import type { Range } from '@pplint/grammar';
import type { Location } from '@pplint/project';
import { alphabetical, hashText, mix } from '../logic/hashing.ts';
import { areSameItems, isSameOption, isSameType } from './same.ts';
import { type Label, type Option, type Primitive, Text, type Title, Unknown } from './value.ts';

/** A rank is a level, then the series, then the place in it. Facts have level 0, and other named unknowns level 1. */
const LEVEL = 2 ** 44;
const SERIES = 2 ** 24;
const MAX_LEVEL = 255;

/** What tells an unknown from another at the same place in a series. */
export interface Wanted {
  readonly path: string;
  readonly range: Range;
  readonly type: PuppetType | undefined;
  /** Without one it is named by the code at the range. */
  readonly label: Label | undefined;
  readonly includes: readonly Option[] | undefined;
  readonly print: string | undefined;
}

function fits(unknown: Unknown, { path, range, type = types.unknown, label, includes, print }: Wanted): boolean {
  if (unknown.origin !== print) return false;
  const place = unknown.label as Location;
  const isNamedSo = label
    ? unknown.label === label
    : place.start === range.start && place.end === range.end && place.path === path;
  if (!isNamedSo || !isSameType(unknown.type, type)) return false;
  return includes && unknown.includes
    ? areSameItems(includes, unknown.includes, isSameOption)
    : includes === unknown.includes;
}

/** The unknowns of one body, in the order in which it makes them. */
export class Series {
  readonly #rank: number;
  readonly #hash: number;
  /** Other arguments may lead a body to make another unknown at the same point. */
  readonly #made: Unknown[][] = [];

  /** Its unknowns rank above `below`, so that a branch on one adds a single node to the condition around it. */
  constructor(hash: number, below = 0) {
    const level = Math.min(Math.max(Math.floor(below / LEVEL) + 1, 2), MAX_LEVEL);
    this.#rank = level * LEVEL + (hash >>> 12) * SERIES;
    this.#hash = hash;
  }

  at(index: number, wanted: Wanted): Unknown {
    const variants = this.#made[index];
    if (variants) for (const unknown of variants) if (fits(unknown, wanted)) return unknown;
    const { path, range, type, label = { path, start: range.start, end: range.end } } = wanted;
    const unknown = new Unknown(label, type, this.#rank + (index % SERIES), mix(this.#hash, index));
    unknown.includes = wanted.includes;
    unknown.origin = wanted.print;
    if (variants) variants.push(unknown);
    else this.#made[index] = [unknown];
    return unknown;
  }
}

export class Symbols {
  readonly #series = new Map<string, Series>();
  readonly #named = new Map<string, Unknown>();

  seriesOf(key: string, create: () => Series): Series {
    let series = this.#series.get(key);
    if (!series) this.#series.set(key, (series = create()));
    return series;
  }

  /** An unknown that is the same wherever it is asked for. */
  named(label: string, type?: PuppetType): Unknown {
    return this.#find(label, () => standalone(label, type));
  }

  /** `variant` tells apart what differs between nodes, such as the values that the fact can have. */
  fact(name: string, variant: string, create: (rank: number, hash: number) => Unknown): Unknown {
    const rank = (): number => LEVEL - 1 - alphabetical(name.replace(/^os\./, ' '));
    return this.#find(`\0${name}\0${variant}`, () => create(rank(), hashText(name)));
  }

  /** As `named`, for something that is said of a resource. */
  about(type: string, title: Title, label: Label): Unknown {
    const create = (): Unknown => new Unknown(label, undefined, LEVEL, mix(hashText(type), hashOfTitle(title)));
    return this.#find(`\0\0${type}\0${keyOf(title)}`, create);
  }

  #find(key: string, create: () => Unknown): Unknown {
    let unknown = this.#named.get(key);
    if (!unknown) this.#named.set(key, (unknown = create()));
    return unknown;
  }
}

/** An unknown that belongs to no body. `name` must be the same in every run. */
export function standalone(name: string, type?: PuppetType, label: Label = name): Unknown {
  return new Unknown(label, type, LEVEL, hashText(name));
}

/** An item or a function of an unknown. The same key gives the same one. */
export function derivedFrom(subject: Unknown, key: Primitive, label: Label, type?: PuppetType): Unknown {
  let derived = (subject.derived ??= new Map()).get(key);
  if (!derived) {
    derived = new Unknown(label, type, subject.rank, mix(subject.hash, hashText(`${typeof key} ${key}`)));
    derived.origin = subject;
    subject.derived.set(key, derived);
  }
  return derived;
}

/** Equal for titles that are certain to be equal. */
export function keyOf(title: Title): string {
  if (typeof title === 'string') return title;
  if (title instanceof Unknown) return `\0${title.id}\0`;
  return (title.key ??= title.parts.map((part) => keyOf(part as Title)).join(''));
}

export function hashOfTitle(title: Title): number {
  if (title instanceof Text) return title.parts.reduce((hash, part) => mix(hash, hashOfTitle(part as Title)), 0);
  return typeof title === 'string' ? hashText(title) : title.hash;
}

// The attributes of resources, and the values of variables, with where each is written.
import type { Range } from '@pplint/grammar';
import type { Location } from '@pplint/project';
import { ALWAYS, type Condition, not } from '../logic/condition.ts';
import { choose } from './choices.ts';
import type { Context } from './context.ts';
import { isSameValue } from './same.ts';
import type { Value } from './value.ts';

export interface Binding {
  readonly value: Value;
  /** Under which it is assigned. */
  readonly when: Condition;
  readonly path: string;
  readonly range: Range;
}

export interface Attribute {
  /** `undef` where it is not given. */
  readonly value: Value;
  /** Under which it is given, if the resource exists. */
  readonly when: Condition;
  readonly path: string;
  readonly nameRange: Range;
  readonly valueRange: Range;
  /** The class whose code sets it. Empty for other code. */
  readonly setBy: string;
  /** `written` by name, with `=>` or `+>`; `spread` from a hash; or by a resource `default`. */
  readonly how: '=>' | '+>' | 'spread' | 'default';
}

export type Attributes = Map<string, Attribute>;

/** The attributes of a resource body, override, collector or default. They never change. */
export class Settings {
  /** The defaults that it was last laid over, and the result, which is then the same object for every node. */
  defaults: Settings | undefined = undefined;
  withDefaults: Settings | undefined = undefined;

  constructor(
    readonly attributes: ReadonlyMap<string, Attribute>,
    /** There may be more, from a hash that is not known. */
    readonly isOpen = false,
  ) {}
}

export type Form = 'regular' | 'virtual' | 'exported';

export const NO_SETTINGS = new Settings(new Map());
export const UNKNOWN_SETTINGS = new Settings(new Map(), true);

/** With a trail, a hash of attributes that is not known stays among the attributes, under a name that begins so. */
export const UNSEEN_MARK = '*';

export const unseenIn = ({ attributes }: Settings): Value[] =>
  [...attributes].flatMap(([name, { value }]) => (name.startsWith(UNSEEN_MARK) ? [value] : []));

export const placeOf = ({ path }: Pick<Attribute, 'path'>, { start, end }: Range): Location => ({ path, start, end });

/** `upper` where it is given, and `lower` elsewhere. */
export function overlay(context: Context, upper: Attribute, lower: Attribute | undefined): Attribute {
  if (upper.when === ALWAYS || !lower) return upper;
  const value = choose(context, [
    { when: upper.when, value: upper.value },
    { when: not(upper.when), value: lower.value },
  ]);
  return { ...upper, value, when: context.conditions.or(upper.when, lower.when) };
}

/** The attribute, given only under the condition. */
export function onlyWhen(context: Context, attribute: Attribute, when: Condition): Attribute {
  if (when === ALWAYS) return attribute;
  const value = choose(context, [
    { when, value: attribute.value },
    { when: not(when), value: undefined },
  ]);
  return { ...attribute, value, when: context.conditions.and(attribute.when, when) };
}

/** Those that such a hash may replace. They may also stand, so a comparison must see them. */
export const asUnseen = ({ attributes }: Settings): [string, Attribute][] =>
  Array.from(attributes, ([name, attribute]) => [UNSEEN_MARK + name, attribute]);

/** Fills in what `settings` leaves out. */
export function withFallback(context: Context, settings: Settings, fallback: Settings): Settings {
  if (settings.isOpen && context.trail)
    return new Settings(new Map([...asUnseen(fallback), ...settings.attributes]), true);
  if (settings.isOpen || fallback === NO_SETTINGS) return settings;
  if (settings.attributes.size === 0) return fallback;
  const merged: Attributes = new Map();
  settings.attributes.forEach((attribute, name) => merged.set(name, attribute));
  fallback.attributes.forEach((lower, name) => {
    const given = settings.attributes.get(name);
    merged.set(name, given ? overlay(context, given, lower) : lower);
  });
  return new Settings(merged, fallback.isOpen);
}

function haveSame(a: Settings, b: Settings, isSame: (a: Attribute, b: Attribute) => boolean): boolean {
  if (a === b) return true;
  if (a.isOpen !== b.isOpen || a.attributes.size !== b.attributes.size) return false;
  const others = b.attributes.entries();
  for (const [name, attribute] of a.attributes) {
    const other = others.next().value!;
    if (name !== other[0] || (attribute !== other[1] && !isSame(attribute, other[1]))) return false;
  }
  return true;
}

const givesSame = (a: Attribute, b: Attribute): boolean => a.when === b.when && isSameValue(a.value, b.value);

/** They give a body the same arguments, wherever they are written. */
export const giveSame = (a: Settings, b: Settings): boolean => haveSame(a, b, givesSame);

export const areSameSettings = (a: Settings, b: Settings): boolean =>
  haveSame(
    a,
    b,
    (x, y) => x.nameRange === y.nameRange && x.valueRange === y.valueRange && x.setBy === y.setBy && givesSame(x, y),
  );

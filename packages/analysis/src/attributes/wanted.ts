// How a resource type says what it takes, beyond a list of values.
import type { AttributeFault, ResourceValues } from '../model.ts';
import { UNDEF } from '../types/build.ts';
import { textOf } from '../types/core.ts';
import { fits, optionsOf } from '../types/match.ts';
import type { PuppetType } from '../types/model.ts';

type Test<Value> = true | ((value: Value) => boolean);

/** What one attribute takes. A kind of value that is not named is refused. */
export interface Wanted {
  /** To follow `must be`. */
  readonly is: string;
  readonly help?: string;
  readonly text?: RegExp | Test<string>;
  readonly integer?: Test<number>;
  readonly float?: Test<number>;
  readonly boolean?: Test<boolean>;
  readonly hash?: true;
  /** As an item of an Array. */
  readonly undef?: true;
  /** `each` item must be as the attribute itself, or `any` items will do. */
  readonly array?: 'each' | 'any';
}

/** What a type checks in its own Ruby. */
export interface TypeRules {
  readonly values?: Readonly<Record<string, Wanted>>;
  /** What takes more than one value to tell, or has words of its own. */
  readonly check?: (resource: ResourceValues) => Iterable<AttributeFault>;
  /** The attributes that `check` reads. With `name`, it reads the title too. */
  readonly reads?: readonly string[];
}

export const SWITCH: Wanted = { is: 'true or false', text: /^(?:true|false|yes|no)$/i, boolean: true };
export const TEXT: Wanted = { is: 'a String', text: true };
export const ONE_WORD: Wanted = { is: 'text without spaces', text: /^\S+$/, hash: true, array: 'each' };

export const elementsOf = (value: PuppetType | undefined): readonly PuppetType[] =>
  value?.kind === 'tuple' ? value.elements : value ? [value] : [];

/** The agent takes a value out of its Sensitive before it looks at it. */
export const unwrapped = (value: PuppetType | undefined): PuppetType | undefined =>
  value?.kind === 'sensitive' ? value.type : value;

function passes<Value>(test: Test<Value> | undefined, value: Value | undefined): boolean {
  return test !== undefined && (test === true || value === undefined || test(value));
}

function mayTake(wanted: Wanted, value: PuppetType): boolean {
  const { text } = wanted;
  const textTest = text instanceof RegExp ? (it: string): boolean => text.test(it) : text;
  switch (value.kind) {
    case 'string':
    case 'pattern':
      return passes(textTest, textOf(value));
    case 'enum':
      return value.ignoreCase || value.values.length === 0 || value.values.some((it) => passes(textTest, it));
    case 'integer':
    case 'float':
      return passes(wanted[value.kind], value.min === value.max ? value.min : undefined);
    case 'boolean':
      return passes(wanted.boolean, value.value);
    case 'hash':
    case 'struct':
      return wanted.hash === true;
    case 'array':
    case 'tuple':
      return wanted.array !== undefined;
    case 'undef':
      return wanted.undef === true;
    default:
      return value.kind !== 'regexp';
  }
}

/** The value or its first item, if that is certain to be refused. */
export function refusedIn(wanted: Wanted, given: PuppetType): PuppetType | undefined {
  const value = unwrapped(given)!;
  if (!isSet(value)) return undefined;
  const items = wanted.array === 'each' ? elementsOf(value) : [value];
  const refused = items.find((item) => !optionsOf(item).some((option) => mayTake(wanted, option)));
  return refused && (given === value ? refused : given);
}

export const isSet = (value: PuppetType | undefined): value is PuppetType => !!value && fits(UNDEF, value) === 'never';

export function isUnset({ attributes, complete }: ResourceValues, name: string): boolean {
  return attributes.has(name) ? attributes.get(name)!.kind === 'undef' : complete;
}

/** A scalar as Ruby's `to_s` gives it. */
export function scalarText(value: PuppetType | undefined): string | undefined {
  if (value?.kind === 'boolean') return value.value?.toString();
  return value?.kind === 'integer' && value.min === value.max ? `${value.min}` : textOf(value);
}

/** The attribute if it is set, or else the title that stands in for it. */
export function namevar(resource: ResourceValues, name: string): [attribute: string | undefined, value?: PuppetType] {
  const given = [name, 'name'].find((attribute) => isSet(resource.attributes.get(attribute)));
  if (given) return [given, resource.attributes.get(given)!];
  return [undefined, isUnset(resource, name) && isUnset(resource, 'name') ? resource.title : undefined];
}

// What Puppet's own functions refuse in their code.
import { matchType } from '@pplint/analysis';
import { erbSyntaxError } from '@pplint/project';
import type { WhyRefused } from '../../body/refusals.ts';
import { isSameValue } from '../../values/same.ts';
import { COLLECTION, describe, is, isNot, NUMBER } from '../../values/sorts.ts';
import { MAY, typeOf } from '../../values/types.ts';
import { asReference, DataType, flatten, Hash, List, type Value } from '../../values/value.ts';
import { isTag } from '../../world/tags.ts';
import { splitPath } from '../control.ts';
import { sprintf } from './sprintf.ts';
import { firstOf, MANY, needs, needsText, type Refusals, takes, takesPattern } from './takes.ts';

/** For a Hash from titles to attributes. `sort` is what may stand for the attributes. */
export function takesResources(resources: Value, sort: number): string | undefined {
  return firstOf(resources instanceof Hash ? [...resources.entries] : [], ([title, attributes]) =>
    title === ''
      ? 'cannot declare a resource with an empty title'
      : needs(sort, attributes, `of attributes for ${typeof title === 'string' ? `'${title}'` : 'each title'}`),
  );
}

export const takesTypeName: WhyRefused = (type) =>
  type === undefined || type instanceof DataType
    ? { message: `needs the name of a type, not ${describe(type)}`, help: "write it as a String, such as 'file'" }
    : undefined;

const dig: WhyRefused = (data, ...keys) => {
  let whole = data;
  for (const key of keys) {
    if (whole === undefined || key === undefined) return undefined;
    if (isNot(whole, COLLECTION | MAY.undef | MAY.other)) return `cannot take ${describe(key)} from ${describe(whole)}`;
    if (whole instanceof List && isNot(key, MAY.integer | MAY.undef))
      return `needs an Integer as the index of an Array, not ${describe(key)}`;
    whole =
      whole instanceof Hash
        ? whole.entries.get(key)
        : whole instanceof List && typeof key === 'number'
          ? whole.items.at(key)
          : undefined;
  }
  return undefined;
};

const takesTexts: WhyRefused = (...values) =>
  firstOf(flatten(values), (value) => needs(MAY.string | MAY.array, value, 'for each word'));

const takesNames: WhyRefused = (...names) =>
  names.length > 0 && names.every((name) => name === undefined) ? 'needs a name, not undef' : undefined;

const takesNumber = takes(1, 1, [], (value) => needsText(value, /\d/, 'a number'));
const takesSome: WhyRefused = (...values) =>
  values.length < 2 && flatten(values).length === 0 ? 'needs at least one value' : undefined;
const digest = takes(1, MANY, [MAY.string]);

const SORTS = [MAY.string, NUMBER, MAY.array];

export const CORE: Refusals = {
  abs: takesNumber,
  ceiling: takesNumber,
  create_resources: takes(
    2,
    3,
    [MAY.string, MAY.hash, MAY.hash],
    (type, resources) => takesTypeName(type) ?? takesResources(resources, MAY.hash),
  ),
  defined: (...values) =>
    firstOf(values, (value) =>
      isNot(value, MAY.string | MAY.other) ? `needs a name or one reference, not ${describe(value)}` : undefined,
    ),
  dig,
  digest,
  file: takesNames,
  floor: takesNumber,
  fqdn_rand: takes(1, MANY, [MAY.string | NUMBER], (max) =>
    max === undefined || ((typeof max === 'string' || typeof max === 'number') && !(parseInt(`${max}`) > 0))
      ? `needs a number above zero first, not ${describe(max)}`
      : undefined,
  ),
  generate: (command) =>
    needsText(command, /^(?:\/[-/\w.+]*$|[a-z]:)/im, "a command's absolute path, with its arguments apart"),
  inline_template(...templates) {
    const errors = templates.map((text) => (typeof text === 'string' ? erbSyntaxError(text) : undefined));
    const error = errors.find((it) => typeof it === 'object');
    return error && `is given a template that Ruby cannot parse: ${error.message}`;
  },
  match: takesPattern,
  md5: digest,
  realize: (...values) =>
    firstOf(flatten(values), (value) =>
      (typeof value === 'string' && !asReference(value)) ||
      value instanceof DataType ||
      isNot(value, MAY.string | MAY.array | MAY.other)
        ? {
            message: `needs a reference, not ${describe(value)}`,
            help: "write the type and the title, as in User['app']",
          }
        : undefined,
    ),
  // The flag E lets a pattern have comments.
  regsubst: (text, pattern, _replacement, flags) =>
    flags === undefined || (typeof flags === 'string' && !flags.includes('E'))
      ? takesPattern(text, pattern)
      : undefined,
  sha1: digest,
  sha256: digest,
  shellquote: takesTexts,
  split: takesPattern,
  sprintf,
  tag: (...tags) =>
    firstOf(flatten(tags), (tag) =>
      typeof tag === 'string' && !isTag(tag.trimEnd()) ? `needs a tag, not ${describe(tag)}` : undefined,
    ),
  template: (...names) =>
    names.some((name) => is(name, MAY.hash))
      ? 'takes only names of templates: a Hash of arguments is for epp()'
      : takesNames(...names),
};

/** A block may deal with what these would refuse. */
export const CORE_WITHOUT_BLOCK: Refusals = {
  assert_type(type, value) {
    const match = type instanceof DataType ? matchType(type.type, typeOf(value)) : undefined;
    return match?.verdict === 'never' ? match.message : undefined;
  },
  get(data, path) {
    const keys = splitPath(path);
    return keys?.includes('') ? `needs keys between the dots of ${describe(path)}` : keys && dig(data, ...keys);
  },
  max: takesSome,
  min: takesSome,
  sort(list) {
    const items = list instanceof List && list.items.length > 1 ? list.items : [];
    const sort = SORTS.find((it) => items.some((item) => is(item, it)));
    const isOfHashes =
      items.length > 0 && items.every((item) => item instanceof Hash && item.known) && !isSameValue(items[0], items[1]);
    if (isOfHashes) return 'cannot compare Hashes without a block';
    const other = sort === undefined ? -1 : items.findIndex((item) => isNot(item, sort | MAY.other));
    return other === -1
      ? undefined
      : `cannot compare ${describe(items.find((item) => is(item, sort!)))} with ${describe(items[other])}`;
  },
};

// What the functions of Puppet and stdlib refuse in their own code, beyond what their signatures say.
import { matchType } from '@pplint/analysis';
import { counted } from '@pplint/base/wording';
import { erbSyntaxError } from '@pplint/project';
import type { WhyRefused } from '../body/refusals.ts';
import { COLLECTION, describe, is, isNot, NUMBER } from '../values/sorts.ts';
import { MAY, typeOf } from '../values/types.ts';
import { DataType, flatten, Hash, List, type Value } from '../values/value.ts';

const WORDS = new Map([
  [MAY.array, 'an Array'],
  [MAY.hash, 'a Hash'],
  [COLLECTION, 'an Array or a Hash'],
  [MAY.string, 'a String'],
  [MAY.boolean, 'a Boolean'],
  [MAY.string | MAY.boolean, 'a String or a Boolean'],
  [MAY.string | MAY.array, 'a String or an Array'],
  [MAY.string | MAY.integer | MAY.array, 'a String, an Integer or an Array'],
]);

/** A function of Puppet's old interface is given an empty String for undef. */
const orUndef = (sort: number): number => (sort & MAY.string ? sort | MAY.undef : sort);

/** The fewest and most arguments, the sorts of the first ones, and what else it refuses. */
const takes =
  (min: number, max: number, sorts: readonly number[] = [], more?: WhyRefused): WhyRefused =>
  (...values) => {
    const { length } = values;
    if (length < min || length > max) {
      const limit = min === max ? '' : length < min ? 'at least ' : 'at most ';
      return `takes ${limit}${counted(length < min ? min : max, 'argument')}, not ${length}`;
    }
    const index = sorts.findIndex((sort, at) => at < length && isNot(values[at], orUndef(sort)));
    if (index === -1) return more?.(...values);
    return `needs ${WORDS.get(sorts[index]!)} as argument ${index + 1}, not ${describe(values[index])}`;
  };

const MANY = Infinity;
const isBlank = (value: Value): boolean => value === undefined || value === '';

const sprintf: WhyRefused = (format, ...values) => {
  // With names or positions, the arguments are used in another order.
  if (typeof format !== 'string' || /%[^a-zA-Z%]*[<{$*]/.test(format)) return undefined;
  const letters = Array.from(format.matchAll(/%[-+ #\d.]*([a-zA-Z%])/g), ([, letter]) => letter!).filter(
    (letter) => letter !== '%',
  );
  if (letters.length > values.length)
    return `has ${counted(letters.length, 'placeholder')} in its format, and ${counted(values.length, 'value')}`;
  const isNoNumber = (value: Value): boolean =>
    typeof value === 'string' ? !/\d/.test(value) : is(value, MAY.undef | MAY.boolean | COLLECTION);
  const index = letters.findIndex((letter, at) => /[diuxXobBfeEgG]/.test(letter) && isNoNumber(values[at]));
  return index === -1 ? undefined : `needs a number for %${letters[index]}, not ${describe(values[index])}`;
};

const valuesAt: WhyRefused = (list, indexes) => {
  if (!(list instanceof List)) return undefined;
  const beyond = flatten([indexes]).find(
    (index) => typeof index === 'number' && (index < 0 || index >= list.items.length),
  );
  return beyond === undefined
    ? undefined
    : `has no index ${beyond} in an Array of ${counted(list.items.length, 'item')}`;
};

const createResources: WhyRefused = (_type, resources) => {
  if (isNot(resources, MAY.hash)) return `needs a Hash as argument 2, not ${describe(resources)}`;
  const entries = resources instanceof Hash ? [...resources.entries] : [];
  const wrong = entries.find(([, attributes]) => isNot(attributes, MAY.hash));
  if (!wrong) return undefined;
  const title = typeof wrong[0] === 'string' ? `'${wrong[0]}'` : 'each title';
  return `needs a Hash of attributes for ${title}, not ${describe(wrong[1])}`;
};

/** Each says what follows the function's name in a message. */
const REFUSALS: Readonly<Record<string, WhyRefused>> = {
  base64: takes(2, 3, [MAY.string, MAY.string], (action) =>
    typeof action === 'string' && action !== 'encode' && action !== 'decode'
      ? `needs 'encode' or 'decode', not ${describe(action)}`
      : undefined,
  ),
  basename: takes(1, 2, [MAY.string, MAY.string]),
  bool2str: takes(1, 3, [MAY.boolean, MAY.string, MAY.string], (...values) =>
    values.length === 2 ? 'takes 1 or 3 arguments, not 2' : undefined,
  ),
  concat: takes(2, MANY, [MAY.array]),
  create_resources: takes(2, 3, [], createResources),
  deep_merge: takes(2, MANY, [], (...values) => {
    const wrong = values.findIndex((value) => isNot(value, MAY.hash | MAY.undef | MAY.string));
    return wrong === -1 ? undefined : `merges Hashes, not ${describe(values[wrong])}`;
  }),
  delete: takes(2, 2),
  delete_at: takes(2, MANY, [MAY.array]),
  delete_undef_values: takes(1, MANY, [COLLECTION]),
  delete_values: takes(2, 2, [MAY.hash]),
  difference: takes(2, 2, [MAY.array, MAY.array]),
  dirname: takes(1, 1, [MAY.string], (path) => (isBlank(path) ? `needs a path, not ${describe(path)}` : undefined)),
  grep: takes(2, 2),
  has_key: takes(2, 2, [MAY.hash]),
  inline_template(...templates) {
    const errors = templates.map((text) => (typeof text === 'string' ? erbSyntaxError(text) : undefined));
    const error = errors.find((it) => typeof it === 'object');
    return error && `is given a template that Ruby cannot parse: ${error.message}`;
  },
  intersection: takes(2, 2, [MAY.array, MAY.array]),
  join_keys_to_values: takes(2, 2, [MAY.hash, MAY.string]),
  member: takes(2, MANY, [MAY.array, MAY.string | MAY.integer | MAY.array]),
  parsejson: takes(1, 2, [], (...values) =>
    values.length === 1 && typeof values[0] === 'string' && /^\s*[[{]\s*'/.test(values[0])
      ? 'needs JSON, whose strings have double quotes'
      : undefined,
  ),
  pick: (...values) => (values.every(isBlank) ? 'has nothing to pick: each value is undef or empty' : undefined),
  prefix: takes(1, MANY, [COLLECTION, MAY.string | MAY.boolean]),
  reverse: takes(1, MANY, [MAY.string | MAY.array]),
  sprintf,
  template: (...names) =>
    names.some((name) => is(name, MAY.hash))
      ? 'takes only names of templates: a Hash of arguments is for epp()'
      : undefined,
  str2bool: takes(1, MANY, [MAY.string | MAY.boolean], (text) =>
    typeof text === 'string' && !/^(?:|1|t|y|true|yes|0|f|n|false|no|undef|undefined)$/im.test(text)
      ? `cannot tell whether ${describe(text)} means true or false`
      : undefined,
  ),
  suffix: takes(1, MANY, [COLLECTION, MAY.string | MAY.boolean]),
  union: takes(2, MANY, [MAY.array, MAY.array]),
  values_at: takes(2, MANY, [MAY.array], valuesAt),
  zip: takes(2, MANY, [MAY.array, MAY.array]),
};

/** A block may deal with what these would refuse. */
const WITHOUT_BLOCK: Readonly<Record<string, WhyRefused>> = {
  assert_type(type, value) {
    const match = type instanceof DataType ? matchType(type.type, typeOf(value)) : undefined;
    return match?.verdict === 'never' ? match.message : undefined;
  },
  sort(list) {
    const items = list instanceof List ? list.items : [];
    const isMixed = items.some((item) => is(item, MAY.string)) && items.some((item) => is(item, NUMBER));
    return isMixed ? 'cannot compare Strings with numbers' : undefined;
  },
};

export function refusalsOf(name: string, hasBlock: boolean): WhyRefused | undefined {
  if (Object.hasOwn(REFUSALS, name)) return REFUSALS[name];
  return !hasBlock && Object.hasOwn(WITHOUT_BLOCK, name) ? WITHOUT_BLOCK[name] : undefined;
}

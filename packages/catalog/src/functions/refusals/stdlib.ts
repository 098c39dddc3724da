// What the functions of stdlib refuse in their code.
import { counted } from '@pplint/base/wording';
import { isJson } from '@pplint/grammar';
import type { WhyRefused } from '../../body/refusals.ts';
import { COLLECTION, describe, isNot, NUMBER } from '../../values/sorts.ts';
import { MAY } from '../../values/types.ts';
import { flatten, List, Sensitive, type Value } from '../../values/value.ts';
import { takesResources, takesTypeName } from './core.ts';
import { firstOf, MANY, needs, needsText, type Refusals, takes, takesPattern } from './takes.ts';

const TEXTS = MAY.string | MAY.array;
const ANY_SORT = -1;

const isBlank = (value: Value): boolean => value === undefined || value === '';

const TRUTH = /^(?:|1|t|y|true|yes|0|f|n|false|no|undef|undefined)$/im;
const asTruth: WhyRefused = (text) =>
  typeof text === 'string' && !TRUTH.test(text)
    ? `cannot tell whether ${describe(text)} means true or false`
    : undefined;
const str2bool = takes(1, MANY, [MAY.string | MAY.boolean], asTruth);

function hasIndex(list: Value, index: Value): string | undefined {
  const last = typeof index === 'string' ? Number(/\d+$/.exec(index)?.[0]) : index;
  return list instanceof List && typeof last === 'number' && last >= list.items.length
    ? `has no index ${last} in an Array of ${counted(list.items.length, 'item')}`
    : undefined;
}

const valuesAt: WhyRefused = (list, indexes) =>
  firstOf(
    flatten([indexes]),
    (index) =>
      needsText(typeof index === 'number' ? `${index}` : index, /^\d+(?:(?:\.{2,3}|-)\d+)?$/m, 'an index or a range') ??
      hasIndex(list, index),
  );

const range: WhyRefused = (...values) => {
  const [first, last, step] = values;
  if (values.length === 1)
    return typeof first === 'number'
      ? 'needs a start and an end'
      : needsText(first, /^\w+(?:\.{2,3}|-)\w+$/m, 'a start and an end');
  const isZero = (typeof step === 'string' || typeof step === 'number') && !parseInt(`${step}`);
  if (isZero) return `needs a step other than zero, not ${describe(step)}`;
  return typeof first === 'number' && first >= 0 ? needs(MAY.string | NUMBER, last, 'as its end') : undefined;
};

const pwHash: WhyRefused = (_password, kind, salt) => {
  const kinds = "'MD5', 'SHA-256', 'SHA-512' or 'bcrypt'";
  const text = salt instanceof Sensitive ? salt.value : salt === undefined ? '' : salt;
  const isBcrypt = typeof kind !== 'string' || /^bcrypt/i.test(kind);
  const isWrong = typeof text === 'string' && !(isBcrypt ? /./ : /^[a-z\d./]+$/i).test(text);
  return (
    needsText(kind, /^(?:md5|sha-256|sha-512|bcrypt(?:-[axy])?)$/i, kinds) ??
    (isWrong ? "needs a salt of letters, digits, '.' and '/'" : undefined)
  );
};

/** It looks at its subject once for each thing to delete. */
const deletesFrom = (sort: number): WhyRefused =>
  takes(2, 2, [], (subject, items) =>
    isNot(items, COLLECTION | MAY.other) || (items instanceof List && items.items.length > 0)
      ? needs(sort, subject, 'as argument 1')
      : undefined,
  );

const SECRET = MAY.string | MAY.sensitive;
const ofTexts = takes(1, MANY, [TEXTS]);
const ofText = takes(1, 1, [MAY.string]);
const byPattern = takes(2, 2, [COLLECTION, MAY.string | MAY.regex], takesPattern);
const ensurePackages: WhyRefused = (packages) => takesResources(packages, MAY.hash);

export const STDLIB: Refusals = {
  any2bool: takes(1, MANY, [], (value) => (typeof value === 'string' && /\d/.test(value) ? undefined : asTruth(value))),
  base64: takes(
    2,
    MANY,
    [MAY.string, MAY.string],
    (action, _text, method) =>
      needsText(action, /^(?:en|de)code$/, "'encode' or 'decode'") ??
      needsText(method, /^(?:default|strict|urlsafe)$/, "'default', 'strict' or 'urlsafe'"),
  ),
  basename: takes(1, 2, [MAY.string, MAY.string]),
  bool2num: str2bool,
  bool2str: takes(1, 3, [MAY.boolean, MAY.string, MAY.string], (...values) =>
    values.length === 2 ? 'takes 1 or 3 arguments, not 2' : undefined,
  ),
  clamp(...values) {
    const numbers = flatten(values);
    const isCounted = numbers.every((value) => isNot(value, MAY.array));
    if (isCounted && numbers.length !== 3) return `needs 3 numbers, not ${numbers.length}`;
    return firstOf(numbers, (value) => needsText(value, /^\d+$/m, 'a number'));
  },
  concat: takes(2, MANY, [MAY.array]),
  convert_base: takes(2, 2, [MAY.string | MAY.integer, MAY.string | MAY.integer], (number, base) =>
    typeof base === 'number' && (base < 2 || base > 36)
      ? `needs a base from 2 to 36, not ${base}`
      : needsText(number, /^\d+$/m, 'a number in base 10'),
  ),
  count: (...values) =>
    needs(values.length === 1 ? COLLECTION | MAY.other : COLLECTION | MAY.string | MAY.other, values[0], 'to count in'),
  deep_merge: takes(2, MANY, [], (...values) =>
    firstOf(values, (value) =>
      isNot(value, MAY.hash | MAY.undef | MAY.string) || (typeof value === 'string' && value !== '')
        ? `merges Hashes, not ${describe(value)}`
        : undefined,
    ),
  ),
  defined_with_params: (reference) => needsText(reference, /\]$/, 'a reference'),
  delete: deletesFrom(COLLECTION | MAY.string),
  delete_at: takes(
    2,
    MANY,
    [MAY.array],
    (list, index) => needsText(index, /^\d+$/m, 'an index') ?? hasIndex(list, index),
  ),
  delete_regex: deletesFrom(COLLECTION),
  delete_undef_values: takes(1, MANY, [COLLECTION]),
  delete_values: takes(2, 2, [MAY.hash]),
  difference: takes(2, 2, [MAY.array, MAY.array]),
  dirname: takes(1, 1, [MAY.string], (path) => (isBlank(path) ? `needs a path, not ${describe(path)}` : undefined)),
  dos2unix: ofText,
  enclose_ipv6: takes(1, 1, [TEXTS], (addresses) =>
    firstOf(flatten([addresses]), (address) => needsText(address, /^(?:\*$|[\d./]+$|.*:)/, 'an IP address')),
  ),
  ensure_packages: ensurePackages,
  // With undef for its attributes it fails only where the resource is not there yet.
  ensure_resource: takes(2, MANY, [ANY_SORT, ANY_SORT, MAY.hash | MAY.undef], (type, title) =>
    isBlank(title) ? `needs a title, not ${describe(title)}` : takesTypeName(type),
  ),
  ensure_resources: takes(2, MANY, [ANY_SORT, MAY.hash], (_type, resources) =>
    takesResources(resources, MAY.hash | MAY.undef),
  ),
  fqdn_uuid: ofText,
  getparam: takes(2, MANY, [ANY_SORT, MAY.string]),
  glob: takes(1, 1, [TEXTS]),
  grep: byPattern,
  has_key: takes(2, 2, [MAY.hash]),
  intersection: takes(2, 2, [MAY.array, MAY.array]),
  join_keys_to_values: takes(2, 2, [MAY.hash, MAY.string]),
  member: takes(2, MANY, [MAY.array, TEXTS | MAY.integer], (_list, items) =>
    items instanceof List && items.items.length === 0 ? 'needs something to look for, not an empty Array' : undefined,
  ),
  num2bool: takes(1, 1, [], (value) => needsText(value === undefined ? '' : value, /\d/, 'a number')),
  parsejson: takes(1, MANY, [], (...values) => {
    const [text = ''] = values;
    if (values.length > 1) return undefined;
    const help = typeof text === 'string' && text.includes("'") ? 'its strings have double quotes' : undefined;
    const isWrong = typeof text === 'string' && !isJson(text);
    return isWrong ? { message: 'is given text that is not JSON', help } : needs(MAY.string, text, 'of JSON');
  }),
  parseyaml: takes(1, MANY, [], (...values) =>
    values.length > 1 ? undefined : needs(MAY.string, values[0], 'of YAML'),
  ),
  pick: (...values) => (values.every(isBlank) ? 'has nothing to pick: each value is undef or empty' : undefined),
  pick_default: takes(1, MANY),
  prefix: takes(1, MANY, [COLLECTION, MAY.string | MAY.boolean]),
  pw_hash: takes(3, 3, [SECRET, SECRET, SECRET], pwHash),
  range: takes(1, MANY, [], range),
  regexpescape: ofTexts,
  reject: byPattern,
  reverse: ofTexts,
  shell_join: takes(1, 1, [MAY.array]),
  shell_split: takes(1, 1, [], (text) =>
    typeof text === 'string' && /['"]/.test(text.replace(/\\[^]|'[^']*'|"(?:\\[^]|[^"\\])*"/g, ''))
      ? 'is given a quote that is not closed'
      : undefined,
  ),
  shuffle: ofTexts,
  squeeze: takes(1, 2, [TEXTS]),
  'stdlib::ensure_packages': ensurePackages,
  str2bool,
  str2saltedsha512: ofText,
  suffix: takes(1, MANY, [COLLECTION, MAY.string | MAY.boolean]),
  swapcase: ofTexts,
  to_bytes: takes(1, 1, [MAY.string | NUMBER], (size) =>
    needsText(size, /^[\d.e+-]*(?![\d.e+-])\s*(?:[bBkMGTPE]|$)/, 'a number and one of the units k, M, G, T, P and E'),
  ),
  union: takes(2, MANY, [], (...values) =>
    firstOf(values, (value, at) => needs(MAY.array, value, `as argument ${at + 1}`)),
  ),
  unix2dos: ofText,
  values_at: takes(2, MANY, [MAY.array], valuesAt),
  zip: takes(2, MANY, [MAY.array, MAY.array]),
};

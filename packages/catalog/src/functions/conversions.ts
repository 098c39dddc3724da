// `new` of a data type, and what it refuses.
import { capitalize } from '@pplint/analysis';
import type { Range } from '@pplint/grammar';
import { isInconvertible } from '@pplint/project';
import type { Frame } from '../body/frame.ts';
import { checkValues, type WhyRefused } from '../body/refusals.ts';
import { newValue } from '../values/conversions.ts';
import { toScalar } from '../values/data.ts';
import { COLLECTION, describe, is, isNot } from '../values/sorts.ts';
import { MAY } from '../values/types.ts';
import { DataType, List, type Value } from '../values/value.ts';
import { type Call, callLambda } from './call.ts';
import { byName, MANY, needsText, takes, takesPattern } from './refusals/takes.ts';

const cannotConvert = (value: Value): string => `cannot convert ${describe(value)}`;

const toScalarType =
  (name: string): WhyRefused =>
  (value, ...more) => {
    const shape = more.length === 0 ? toScalar(value) : undefined;
    const isRefused = is(value, MAY.sensitive | MAY.array | MAY.regex) || (shape && isInconvertible(shape, name));
    return isRefused ? cannotConvert(value) : undefined;
  };

const DIGITS: Readonly<Record<number, RegExp>> = { 8: /^[-+\s]*[0-7]+\s*$/, 10: /^[-+\s]*\d+\s*$/ };

const toInteger: WhyRefused = (value, ...more) => {
  const [radix] = more;
  if (typeof value !== 'string') return toScalarType('Integer')(value, ...more);
  if (more.length === 0 && /^[-+]?0\d*[89]/.test(value))
    return {
      message: `${cannotConvert(value)}, whose leading zero makes it octal`,
      help: 'give 10 as a second argument',
    };
  const digits = typeof radix === 'number' ? DIGITS[radix] : undefined;
  return digits && !digits.test(value) ? cannotConvert(value) : toScalarType('Integer')(value, ...more);
};

const toHash: WhyRefused = (value, ...more) => {
  if (is(value, MAY.undef | MAY.boolean | MAY.sensitive)) return cannotConvert(value);
  const isFlat = more.length === 0 && value instanceof List && value.items.every((item) => isNot(item, COLLECTION));
  return isFlat && value.items.length % 2 === 1
    ? 'needs keys and values in turn, and the last key has no value'
    : undefined;
};

const SEMANTIC_VERSION = /^(?:0|[1-9]\d*)(?:\.(?:0|[1-9]\d*)){2}(?:[-+][\w.+-]+)?$/;

/** With a format or other parts given, the text may have any form. */
const fromText = (pattern: RegExp, wanted: string): WhyRefused =>
  takes(0, MANY, [], (text, ...more) => (more.length === 0 ? needsText(text, pattern, wanted) : undefined));

const BY_NAME = byName({
  Array: takes(1, 2, [], (value, ...more) =>
    more.length === 0 && is(value, MAY.undef | MAY.boolean | MAY.float | MAY.sensitive)
      ? { message: cannotConvert(value), help: 'with true as a second argument it wraps the value' }
      : undefined,
  ),
  Binary: fromText(/^[a-z\d+/]*={0,2}$/i, "Base64, or '%s' as a second argument"),
  Boolean: takes(1, 1, [], toScalarType('Boolean')),
  Deferred: takes(1, 2, [MAY.string | MAY.hash, MAY.array | MAY.undef], (name) =>
    needsText(name, /^\$?[a-z]\w*(?:::[a-z]\w*)*$/, "a function's name"),
  ),
  Float: takes(1, 2, [], toScalarType('Float')),
  Hash: takes(1, 2, [], toHash),
  Integer: takes(1, 3, [], toInteger),
  Numeric: takes(1, 2, [], toScalarType('Numeric')),
  Regexp: takes(1, 2, [MAY.string], (pattern, ...more) => (more.length === 0 ? takesPattern('', pattern) : undefined)),
  SemVer: fromText(SEMANTIC_VERSION, "three numbers without leading zeros, as in '1.2.0'"),
  Sensitive: takes(1, 1),
  String: takes(1, 2, [], (_value, format) => needsText(format, /^%/, "a format such as '%05d'")),
  Timespan: fromText(/^[-\d:.]+$/, "a time such as '1-02:30:00', or a format"),
  Timestamp: fromText(/^-?\d+-(?:0?[1-9]|1[0-2])-\d/, "a time such as '2030-12-31T23:59:00', or a format"),
  URI: fromText(/^\S*$/, 'an address without spaces'),
});

function whyNotMade({ name = '', type }: DataType, values: readonly Value[]): ReturnType<WhyRefused> {
  if (type.kind === 'resource') {
    const written = capitalize(type.typeName ?? 'resource');
    return { message: `${written}() makes no value`, help: `a reference has square brackets: ${written}['title']` };
  }
  return BY_NAME.get(name)?.(...values);
}

export function convert(frame: Frame, at: Range, type: DataType, values: readonly Value[]): Value {
  checkValues(frame, 'arguments', at, values, (...row) => whyNotMade(type, row));
  return newValue(frame, type, values);
}

/** `Integer('7')` and `Integer.new('7')`. */
export function construct(frame: Frame, { values: [type, ...values], node }: Call): Value {
  if (!(type instanceof DataType)) return frame.unknown();
  const value = convert(frame, node, type, values);
  return node.lambda ? callLambda(frame, node.lambda, [value]) : value;
}

// Functions that ask what a value is. Most left stdlib with its release 9.
import { type PuppetType, types } from '@pplint/analysis';
import { fromCondition, mapOptions } from '../values/choices.ts';
import { forEachOption } from '../values/derive.ts';
import { stringify } from '../values/print.ts';
import { matches } from '../values/tests.ts';
import { typeOf } from '../values/types.ts';
import { Big, bigintOf, DataType, ensure, Float, isKnown, isNumeric, type Value } from '../values/value.ts';
import { legacy, type Model, type Models } from './call.ts';

const BOOLEAN = types.boolean();

const isOfType = (type: PuppetType): Model => ({
  takesAnything: true,
  call: (frame, { values }) => fromCondition(matches(frame, values[0], new DataType(type))),
});

const fits = (value: Value, pattern: RegExp): boolean => typeof value === 'string' && pattern.test(value);
const isFloatText = (value: Value): boolean => fits(value, /^-?\d/) && stringify(new Float(Number(value))) === value;

function isDomainName(value: Value): boolean {
  if (typeof value !== 'string' || value === '.') return value === '.';
  ensure(!value.includes('\n'));
  const domain = value.replace(/\.$/, '');
  const hasEnding = !domain.includes('.') || /\.[a-z]+$/i.test(domain);
  return (
    domain.length <= 255 && hasEnding && domain.split('.').every((label) => /^(?!-)[a-z\d-]{1,63}(?<!-)$/i.test(label))
  );
}

/** Only the most detailed form, which is the type of just this value. */
const typeFunction: Model = {
  call: (frame, { values: [given, detail = 'detailed'] }) =>
    mapOptions(frame, given, (value) =>
      isKnown(value) && !(value instanceof Big) && detail === 'detailed'
        ? new DataType(typeOf(value))
        : frame.unknown(),
    ),
};

const hasFunction: Model = {
  call: (frame, { values }) =>
    mapOptions(frame, values[0], (name) => {
      const status = typeof name === 'string' ? frame.analysis.findFunction(name).status : 'unknown';
      return status === 'unknown' ? frame.unknown(BOOLEAN) : status === 'found';
    }),
};

export const predicateFunctions = (): Models => ({
  type: typeFunction,
  type_of: typeFunction,
  has_function: hasFunction,
  is_a: {
    call: (frame, { values }) =>
      forEachOption(frame, values, ([value, type]) => fromCondition(matches(frame, value, type))),
  },
  is_array: isOfType(types.arrayOf({ kind: 'any' })),
  is_hash: isOfType(types.hashOf({ kind: 'any' }, { kind: 'any' })),
  is_bool: isOfType(BOOLEAN),
  is_integer: legacy((value) => bigintOf(value) !== undefined || fits(value, /^-?(?:[1-9]\d*|0)$/m), BOOLEAN),
  is_float: legacy((value) => value instanceof Float || isFloatText(value), BOOLEAN),
  is_numeric: legacy((value) => isNumeric(value) || fits(value, /^-?(?:[1-9]\d*|0)(?:\.\d+)?(?:e-?\d+)?$/im), BOOLEAN),
  is_string: legacy(
    (value) => typeof value === 'string' && !isFloatText(value) && !fits(value, /^(?:-?[1-9]\d*|0)$/),
    BOOLEAN,
  ),
  is_domain_name: legacy(isDomainName, BOOLEAN),
  is_mac_address: legacy(
    (value) => fits(value, /^[\da-f]{1,2}(?:(?::[\da-f]{1,2}){5}|(?::[\da-f]{1,2}){19})$/im),
    BOOLEAN,
  ),
  is_absolute_path: legacy((value) => fits(value, /^(?:\/|[a-z]:[\\/]|\\[\\/][^\\/]+[\\/][^\\/])/im), BOOLEAN),
});

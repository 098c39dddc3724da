// Functions that trim, join and compare texts, or change their case.
import { types } from '@pplint/analysis';
import type { Frame } from '../body/frame.ts';
import { concatenate } from '../values/choices.ts';
import { applyPure, forEachOption } from '../values/derive.ts';
import { sprintf } from '../values/sprintf.ts';
import * as ruby from '../values/text.ts';
import { MAY, mustBe } from '../values/types.ts';
import {
  Choice,
  flatten,
  Hash,
  isKnown,
  isNumeric,
  List,
  sure,
  Text,
  Unknown,
  UNSURE,
  type Value,
} from '../values/value.ts';
import { asEntries, asItems, asText, onTexts, printed } from './arguments.ts';
import { legacy, type Model, type Models, pure } from './call.ts';

const STRING = types.string();

/** For a string, or for each string of an array. A number stays as it is. */
const onText = (change: (text: string) => string): Model =>
  pure((value) => (isNumeric(value) ? value : onTexts(value, change)));

/** For every string in it, however deep, keys included. */
function onAllText(change: (text: string) => string): Model {
  const apply = (value: Value): Value => {
    if (value instanceof List) return new List(value.items.map(apply));
    if (value instanceof Hash)
      return new Hash(new Map(Array.from(value.entries, ([key, item]) => [apply(key), apply(item)])));
    return isNumeric(value) ? value : change(asText(value));
  };
  return pure(apply);
}

/** Ruby's `to_s` of it is what interpolation gives. */
const isText = (value: Value): boolean =>
  value instanceof Choice
    ? value.options.every((option) => isText(option.value))
    : typeof value !== 'object' ||
      value instanceof Text ||
      (value instanceof Unknown && mustBe(value, MAY.string | MAY.integer));

const textOf = (frame: Frame, value: Value): Value =>
  isText(value) ? value : applyPure(frame, 'String', printed, [value], STRING);

/** stdlib's `prefix` and `suffix`. */
const affix = (place: (item: Value, affix: Value) => Value[]): Model => ({
  call: (frame, { values }) =>
    forEachOption(frame, values, ([list, text]) => {
      const affixed = (item: Value): Value =>
        concatenate(frame, place(textOf(frame, item), text === false ? '' : text));
      if (!(list instanceof List || (list instanceof Hash && list.plainKeys && isKnown(text)))) return frame.unknown();
      frame.spend(list.weight);
      if (list instanceof List) return new List(list.items.map(affixed));
      return new Hash(new Map(Array.from(list.entries, ([key, item]) => [affixed(key), item])));
    }),
});

const join: Model = {
  call: (frame, { values }) =>
    forEachOption(frame, values, ([list, separator = '']) => {
      const items = list instanceof List ? flatten(list.items) : undefined;
      if (!items?.every(isText)) return applyPure(frame, 'join', joinKnown, [list, separator], STRING);
      frame.spend(items.length);
      return concatenate(
        frame,
        flattenToJoin(list).flatMap((item, index) => (index === 0 ? [item] : [separator, item])),
      );
    }),
};

/** Ruby joins an empty array within another as an empty text. */
const flattenToJoin = (value: Value): Value[] =>
  asItems(value).flatMap((item) =>
    item instanceof List ? (item.items.length > 0 ? flattenToJoin(item) : ['']) : [item],
  );

export const joinKnown = (list: Value, separator: Value): string =>
  flattenToJoin(list).map(printed).join(asText(separator));

const hasAffix = (test: 'startsWith' | 'endsWith'): Model =>
  pure((text, affixes) => flatten([affixes]).some((each) => asText(text)[test](asText(each))), types.boolean());

function joinKeysToValues(hash: Value, separator: Value): Value {
  const lines = Array.from(asEntries(hash), ([key, value]) => {
    if (value === 'undef') return printed(key);
    return (value instanceof List ? value.items : [value]).map(
      (item) => printed(key) + asText(separator) + printed(item),
    );
  });
  return new List(lines.flat());
}

export const stringFunctions = (): Models => ({
  downcase: onAllText(ruby.downcase),
  upcase: onAllText((text) => text.toUpperCase()),
  capitalize: onText(ruby.capitalize),
  camelcase: onText((text) => text.split('_').map(ruby.capitalize).join('')),
  swapcase: legacy((value) => onTexts(value, ruby.swapCase)),
  strip: onText(ruby.strip),
  lstrip: onText(ruby.lstrip),
  rstrip: onText(ruby.rstrip),
  chomp: onText(ruby.chomp),
  chop: onText(ruby.chop),
  squeeze: legacy((value, set) =>
    onTexts(value, (text) => sure(ruby.squeeze(text, set === undefined ? set : asText(set)))),
  ),
  dos2unix: legacy((text) => asText(text).replaceAll('\r\n', '\n'), STRING),
  unix2dos: legacy((text) => asText(text).replace(/(?<!\r)\r*\n/g, '\r\n'), STRING),
  sprintf: legacy(sprintf, STRING),
  sprintf_hash: pure((format, hash) => (hash instanceof Hash ? sprintf(format, hash) : UNSURE), STRING),
  join,
  join_keys_to_values: legacy(joinKeysToValues, types.arrayOf(STRING)),
  prefix: affix((item, text) => [text, item]),
  suffix: affix((item, text) => [item, text]),
  start_with: hasAffix('startsWith'),
  end_with: hasAffix('endsWith'),
  dirname: pure((path) => ruby.dirname(asText(path)), STRING),
  basename: legacy((path, extension = '') => ruby.basename(asText(path), asText(extension)), STRING),
  extname: pure((path) => ruby.extname(asText(path)), STRING),
});

// The text that Ruby's JSON library makes of a value.
import { BUDGETS } from '../budgets.ts';
import { stringify } from './print.ts';
import { Hash, isNumeric, List, unlessUnmodelled, ensure, sure, type UNSURE, type Value } from './value.ts';

/** Ruby's options `indent`, `space`, `space_before`, `object_nl` and `array_nl`. */
export interface JsonLayout {
  readonly indent: string;
  readonly space: string;
  readonly spaceBefore: string;
  readonly objectBreak: string;
  readonly arrayBreak: string;
}

const COMPACT: JsonLayout = { indent: '', space: '', spaceBefore: '', objectBreak: '', arrayBreak: '' };
export const PRETTY: JsonLayout = { indent: '  ', space: ' ', spaceBefore: '', objectBreak: '\n', arrayBreak: '\n' };

/** Ruby refuses more. */
const MAX_NESTING = 100;

const scalar = (value: Value): string =>
  sure(typeof value !== 'object' || isNumeric(value) ? stringify(value) : undefined);

/** `to_json`, or with `PRETTY` `JSON.pretty_generate`. Unsure of anything but wholly known plain data. */
export function toJson(whole: Value, layout = COMPACT): string | typeof UNSURE {
  const { indent, space, spaceBefore, objectBreak, arrayBreak } = layout;
  let text = '';
  const write = (value: Value, depth: number): void => {
    ensure(depth < MAX_NESTING && text.length <= BUDGETS.characters);
    if (!(value instanceof List || value instanceof Hash)) {
      text += typeof value === 'string' ? JSON.stringify(value) : value === undefined ? 'null' : scalar(value);
      return;
    }
    const isList = value instanceof List;
    const lineBreak = isList ? arrayBreak : objectBreak;
    let count = 0;
    // Even an empty one has its line breaks, in the releases of Ruby that Puppet ships.
    text += isList ? `[${lineBreak}` : '{';
    for (const [key, item] of isList ? value.items.entries() : value.entries) {
      text += (count++ > 0 ? `,${lineBreak}` : isList ? '' : lineBreak) + indent.repeat(depth + 1);
      if (!isList) text += `${JSON.stringify(scalar(key))}${spaceBefore}:${space}`;
      write(item, depth + 1);
    }
    text += lineBreak + indent.repeat(depth) + (isList ? ']' : '}');
  };
  return unlessUnmodelled(() => {
    write(whole, 0);
    return text;
  });
}

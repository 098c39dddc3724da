// The text that stdlib's `to_toml` makes of a hash.
import { inspect } from './inspect.ts';
import { compareTexts } from './text.ts';
import { Hash, List, sure, type Value } from './value.ts';

const isTableList = (value: Value): value is List => value instanceof List && value.items[0] instanceof Hash;
const keyText = (key: string): string => (/^[\w-]*$/m.test(key) ? key : `"${key.replaceAll('"', '\\"')}"`);
const valueText = (value: Value): string =>
  typeof value === 'string' ? sure(inspect(value)).replace(/\\(#[$@{])/g, '$1') : sure(inspect(value));

/** Plain values come first, then tables, then arrays of tables. */
function table(hash: Value, path: readonly string[], isListed: boolean): string {
  const entries = Array.from(sure(hash instanceof Hash ? hash.entries : undefined), ([key, value]) => ({
    key: sure(typeof key === 'string' ? key : undefined),
    value,
  })).sort((a, b) => compareTexts(a.key, b.key));
  const plain = entries.filter(({ value }) => !(value instanceof Hash || isTableList(value)));
  const hasHeading = path.length > 0 && (plain.length > 0 || entries.length === 0);
  return [
    isListed ? `[[${path.join('.')}]]\n` : hasHeading ? `[${path.join('.')}]\n` : '',
    ...plain.map(({ key, value }) => `${keyText(key)} = ${valueText(value)}\n`),
    ...entries.map(({ key, value }) => (value instanceof Hash ? table(value, [...path, keyText(key)], false) : '')),
    ...entries.flatMap(({ key, value }) =>
      isTableList(value) ? value.items.map((item) => table(item, [...path, keyText(key)], true)) : [],
    ),
  ].join('');
}

/** Throws Unmodelled. */
export const toToml = (hash: Value): string => table(hash, [], false);

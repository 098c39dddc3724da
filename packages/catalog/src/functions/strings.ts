import { matchRegex, types } from '@pplint/analysis';
import { BUDGETS } from '../budgets.ts';
import { concatenate } from '../values/choices.ts';
import { type Compute, forEachOption } from '../values/derive.ts';
import { order } from '../values/known.ts';
import { sprintf } from '../values/sprintf.ts';
import { MAY, mustBe } from '../values/types.ts';
import { type Computed, flatten, Hash, List, Regex, Text, Unknown, UNSURE, type Value } from '../values/value.ts';
import { type Model, type Models, pure } from './call.ts';

const STRING = types.string();
const BOOLEAN = types.boolean();

function each(items: readonly Value[], compute: (item: Value) => Computed): Computed {
  const results = items.map(compute);
  return results.includes(UNSURE) ? UNSURE : new List(results as Value[]);
}

/** For a string, or for each string of an array. */
function onText(compute: (text: string) => string): Model {
  const apply = (value: Value): Computed =>
    typeof value === 'string' ? compute(value) : value instanceof List ? each(value.items, apply) : UNSURE;
  return pure(apply);
}

const capitalized = (text: string): string => text.slice(0, 1).toUpperCase() + text.slice(1).toLowerCase();

const sourceOf = (pattern: Value): string | undefined =>
  pattern instanceof Regex ? pattern.pattern : typeof pattern === 'string' ? pattern : undefined;

/** Every match in turn; undefined where searching the rest of the text anew could differ from Ruby's going on. */
function allMatches(
  pattern: string,
  text: string,
  limit = Infinity,
): { at: number; match: RegExpExecArray }[] | undefined {
  const matches = [];
  const looksBack = /(?<![[\\])\^|\\[AbBG]|\(\?</.test(pattern);
  for (let at = 0; matches.length < limit && at <= text.length;) {
    const match = matchRegex(pattern, text.slice(at));
    if (match === null) break;
    if (match === undefined || (looksBack && at > 0) || (match[0] === '' && limit > 1)) return undefined;
    matches.push({ at: at + match.index, match });
    at += match.index + match[0].length;
  }
  return matches;
}

const split: Compute = (text, pattern) => {
  const source = sourceOf(pattern);
  if (typeof text !== 'string' || source === undefined || text.length > 5000) return UNSURE;
  if (source === '') return new List([...text]);
  const matches = allMatches(source, text);
  if (!matches || matches.some(({ match }) => match.length > 1) || (source === ' ' && /^\s|\s\s|[^\S ]/.test(text)))
    return UNSURE;
  const pieces: string[] = [];
  let from = 0;
  for (const { at, match } of matches) {
    pieces.push(text.slice(from, at));
    from = at + match[0].length;
  }
  pieces.push(text.slice(from));
  while (pieces.at(-1) === '') pieces.pop();
  return new List(pieces);
};

const regsubst: Compute = (text, pattern, replacement, flags = '', ...more) => {
  if (text instanceof List) return each(text.items, (item) => regsubst(item, pattern, replacement, flags, ...more));
  const source = sourceOf(pattern);
  if (typeof text !== 'string' || typeof replacement !== 'string' || typeof flags !== 'string') return UNSURE;
  if (
    source === undefined ||
    more.length > 0 ||
    /[^GIME]/.test(flags) ||
    /\\\D/.test(replacement) ||
    text.length > 5000
  )
    return UNSURE;
  const options = flags.replace('G', '').replace('E', 'x').toLowerCase();
  const matches = allMatches((options && `(?${options})`) + source, text, flags.includes('G') ? Infinity : 1);
  if (!matches || matches.length * replacement.length > BUDGETS.characters) return UNSURE;
  let result = '';
  let from = 0;
  for (const { at, match } of matches) {
    result +=
      text.slice(from, at) + replacement.replaceAll(/\\(\d)/g, (_, group: string) => match[Number(group)] ?? '');
    from = at + match[0].length;
  }
  return result + text.slice(from);
};

const versioncmp: Compute = (a, b, ignoreTrailingZeroes) => {
  if (typeof a !== 'string' || typeof b !== 'string' || ignoreTrailingZeroes) return UNSURE;
  const [left, right] = [a, b].map((version) => version.match(/[-.]|\d+|[^-.\d]+/g) ?? []);
  for (let index = 0; index < left!.length && index < right!.length; index++) {
    const [x, y] = [left![index]!, right![index]!];
    if (x === y) continue;
    for (const separator of '-.') if (x === separator || y === separator) return x === separator ? -1 : 1;
    const areNumbers = /^[1-9]/.test(x) && /^[1-9]/.test(y);
    return areNumbers ? order(Number(x), Number(y)) : order(x.toUpperCase(), y.toUpperCase());
  }
  return order(a, b);
};

const isText = (value: Value): boolean =>
  typeof value !== 'object' || value instanceof Text || (value instanceof Unknown && mustBe(value, MAY.string));

/** stdlib's `prefix` and `suffix`. */
const affix = (place: (item: Value, affix: Value) => Value[]): Model => ({
  call: (frame, { values }) =>
    forEachOption(frame, values, ([list, text]) => {
      if (list instanceof Hash && list.plainKeys && typeof text === 'string') {
        frame.spend(list.entries.size);
        return new Hash(
          new Map(Array.from(list.entries, ([key, item]) => [concatenate(frame, place(key, text)), item])),
        );
      }
      if (!(list instanceof List) || !list.items.every(isText)) return frame.unknown();
      frame.spend(list.items.length);
      return new List(list.items.map((item) => concatenate(frame, place(item, text))));
    }),
});

const hasAffix = (test: 'startsWith' | 'endsWith'): Model =>
  pure((text, affixes) => {
    const list = flatten([affixes]);
    if (typeof text !== 'string' || !list.every((it) => typeof it === 'string')) return UNSURE;
    return list.some((it) => text[test](it));
  }, BOOLEAN);

const pathParts = (path: Value): RegExpExecArray | null =>
  typeof path === 'string' && !path.includes('//') ? /^(.*\/)?([^/]+)\/?$/s.exec(path) : null;

function toBoolean(value: Value): boolean | typeof UNSURE {
  if (typeof value !== 'string') return typeof value === 'boolean' ? value : UNSURE;
  if (/^(?:1|t|y|true|yes)$/i.test(value)) return true;
  return /^(?:|0|f|n|false|no|undef|undefined)$/i.test(value) ? false : UNSURE;
}

export const stringFunctions = (): Models => ({
  downcase: onText((text) => text.toLowerCase()),
  upcase: onText((text) => text.toUpperCase()),
  capitalize: onText(capitalized),
  camelcase: onText((text) => text.split('_').map(capitalized).join('')),
  strip: onText((text) => text.replace(/^[\t-\r ]+/, '').replace(/(?<![\t-\r ])[\t-\r ]+$/, '')),
  lstrip: onText((text) => text.replace(/^[\t-\r ]+/, '')),
  rstrip: onText((text) => text.replace(/(?<![\t-\r ])[\t-\r ]+$/, '')),
  chomp: onText((text) => text.replace(/\r?\n$|\r$/, '')),
  chop: onText((text) => text.replace(/(?:\r\n|.)$/su, '')),
  split: pure(split, types.arrayOf(STRING)),
  regsubst: pure(regsubst),
  versioncmp: pure(versioncmp, types.integer()),
  sprintf: pure(sprintf, STRING),
  match: pure((text, pattern) => {
    const source = sourceOf(pattern);
    const match = typeof text === 'string' && source !== undefined ? matchRegex(source, text) : undefined;
    return match === undefined ? UNSURE : match ? new List([...match]) : undefined;
  }),
  join: {
    call: (frame, { values }) =>
      forEachOption(frame, values, ([list, separator = '']) => {
        const items = list instanceof List ? flatten(list.items) : undefined;
        if (!items?.every(isText)) return frame.unknown(STRING);
        frame.spend(items.length);
        return concatenate(
          frame,
          items.flatMap((item, index) => (index === 0 ? [item] : [separator, item])),
        );
      }),
  },
  prefix: affix((item, text) => [text, item]),
  suffix: affix((item, text) => [item, text]),
  start_with: hasAffix('startsWith'),
  end_with: hasAffix('endsWith'),
  dirname: pure((path) => {
    const parts = pathParts(path);
    return parts ? (parts[1]?.replace(/(?<!^)\/$/, '') ?? '.') : path === '/' ? path : UNSURE;
  }, STRING),
  basename: pure((path, extension = '') => {
    const name = pathParts(path)?.[2];
    if (name === undefined || typeof extension !== 'string' || extension.includes('*')) return UNSURE;
    return name !== extension && name.endsWith(extension) ? name.slice(0, name.length - extension.length) : name;
  }, STRING),
  str2bool: pure(toBoolean, BOOLEAN),
  bool2num: pure((value) => {
    const holds = toBoolean(value);
    return holds === UNSURE ? holds : Number(holds);
  }, types.integer()),
});

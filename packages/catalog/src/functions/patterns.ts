// Functions that take a regex.
import { matchRegex, types } from '@pplint/analysis';
import { testRegex } from '@pplint/project';
import { escapePattern, splitAt, substitute } from '../values/patterns.ts';
import { DataType, flatten, Hash, List, Sensitive, sure, type Value } from '../values/value.ts';
import { asItems, asPattern, asText, onTexts, printed } from './arguments.ts';
import { legacy, type Models, pure } from './call.ts';

/** Those of a regex, of a type such as `Pattern[/a/, /b/]`, or of an array of them. */
function patternsOf(value: Value): readonly string[] {
  if (value instanceof List) return value.items.flatMap(patternsOf);
  if (!(value instanceof DataType)) return [asPattern(value)];
  const { type } = value;
  return type.kind === 'pattern' ? type.patterns : [sure(type.kind === 'regexp' ? type.pattern : undefined)];
}

function split(text: Value, pattern: Value): Value {
  if (text instanceof Sensitive) return new Sensitive(split(text.value, pattern));
  return new List(sure(splitAt(asText(text), sure(patternsOf(pattern)[0]))));
}

function regsubst(target: Value, pattern: Value, replacement: Value, flags: Value = ''): Value {
  const options = asText(flags).replaceAll('G', '').replaceAll('E', 'x').toLowerCase();
  const source = (options && `(?${options})`) + sure(patternsOf(pattern)[0]);
  const replace =
    replacement instanceof Hash
      ? ([whole]: RegExpExecArray) => printed(replacement.entries.get(whole))
      : asText(replacement);
  const apply = (value: Value): Value => {
    if (value instanceof List) return new List(value.items.map(apply));
    if (value instanceof Sensitive)
      return value.value instanceof List ? apply(value.value) : new Sensitive(apply(value.value));
    return sure(substitute(asText(value), source, replace, asText(flags).includes('G')));
  };
  return apply(target);
}

function match(text: Value, patterns: Value): Value {
  if (text instanceof List) return new List(text.items.map((item) => match(item, patterns)));
  for (const pattern of patternsOf(patterns)) {
    const found = sure(matchRegex(pattern, asText(text)));
    if (found) return new List([...found]);
  }
  return undefined;
}

const isFoundIn = (item: Value, pattern: string): boolean => typeof item === 'string' && sure(testRegex(pattern, item));

const matching =
  (isKept: boolean) =>
  (list: Value, pattern: Value): Value =>
    new List(asItems(list).filter((item) => isFoundIn(item, asPattern(pattern)) === isKept));

function deleteRegex(collection: Value, patterns: Value): Value {
  const isKept = (item: Value): boolean =>
    !flatten([patterns]).some((each) => isFoundIn(asText(item), `\\b${asText(each)}\\b`));
  if (collection instanceof Hash) return new Hash(new Map([...collection.entries].filter(([key]) => isKept(key))));
  return new List(asItems(collection).filter(isKept));
}

export const patternFunctions = (): Models => ({
  split: pure(split, types.arrayOf(types.string())),
  regsubst: pure(regsubst),
  match: pure(match),
  grep: legacy(matching(true), types.arrayOf()),
  reject: legacy(matching(false), types.arrayOf()),
  delete_regex: legacy(deleteRegex),
  regexpescape: legacy((value) => onTexts(value, escapePattern)),
});

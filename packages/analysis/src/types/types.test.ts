import { describe, expect, test } from 'vitest';
import { matchRegex } from '@pplint/project';
import { ALIASES, MATCHES, REGEXES } from '../test-support/matches.ts';
import { open } from '../test-support/open.ts';
import { matchType } from './explain.ts';
import { printType } from './print.ts';
import { TypeResolver } from './resolver.ts';

function match(type, value, parameters = '') {
  const { analysis, project, file } = open(
    `${ALIASES} type Loop = Variant[Loop, Loop] define d (${parameters}) { $v = ${value} }`,
  );
  const [assignment] = file.tree.statements.at(-1).body.statements;
  return matchType(new TypeResolver(project).parse(type), analysis.typeOf(file, assignment.right));
}

test.each(MATCHES)('%s matches as in Puppet', (type, fitting, others) => {
  const verdicts = Object.fromEntries([...fitting, ...others].map((value) => [value, match(type, value).verdict]));
  expect(verdicts).toEqual(
    Object.fromEntries([...fitting.map((it) => [it, 'always']), ...others.map((it) => [it, 'never'])]),
  );
});

test.each([
  ['String', '$x', '$x', 'maybe'],
  ['String', '$x', 'Enum[a] $x', 'always'],
  ['String', '$x', 'Optional[String] $x', 'maybe'],
  ['String', '$x', 'Variant[Port, Array] $x', 'never'],
  ['Port', '$x', 'Integer $x', 'maybe'],
  ['Tree', '$x', 'Tree $x', 'always'],
  ['Array[Integer]', '$x', 'Array[String] $x', 'maybe'],
  ['Array[Integer]', '$x', 'Array[String, 1] $x', 'never'],
  ['Array[Integer]', '[1, $x]', '$x', 'maybe'],
  ['Array[Integer]', '[a, $x]', '$x', 'never'],
  ['String[1]', '"a${x}"', '$x', 'always'],
  ['Enum[ab, ba]', '"${x}b"', '$x', 'maybe'],
  ['Enum[ab, ba]', '"${x}c"', '$x', 'never'],
  ['Pattern[/\\A\\//]', '"srv/${x}"', '$x', 'never'],
  ['Pattern[/\\A\\/|b/]', '"srv/${x}"', '$x', 'maybe'],
  ['Pattern[/\\A(\\/)?a/]', '"a${x}"', '$x', 'maybe'],
  ['Pattern[/^\\//]', '"srv/${x}"', '$x', 'maybe'],
  ['Absent::Type', '1', '', 'maybe'],
  ['Variant[Absent::Type, Integer]', '1', '', 'always'],
  ['Chain', '{ value => 1, next => { value => 2 } }', '', 'always'],
  ['Chain', '{ value => 1, next => {} }', '', 'never'],
  ['Loop', '1', '', 'maybe'],
])('%s against %s with (%s) is %s', (type, value, parameters, verdict) => {
  expect(match(type, value, parameters).verdict).toBe(verdict);
});

test.each([
  ['Integer', "'80'", "expects an Integer, not the String '80'"],
  ['Optional[String[1]]', "''", 'expects a non-empty String, not an empty String'],
  ['Enum[on, off]', 'true', "expects 'on' or 'off', not the Boolean true"],
  ['Variant[Port, Array[Port]]', '[80, 0]', 'expects a Port (an Integer from 1 to 65535) at [1], not the Integer 0'],
  ['Array[Struct[{ a => String }]]', '[{ a => 1 }]', "expects a String at [0]['a'], not the Integer 1"],
  ['Struct[{ a => String }]', '{}', "needs the key 'a'"],
  ['Struct[{ a => String }]', '{ b => c }', "takes no key 'b'"],
  ['Array[String, 1]', '[]', 'expects at least 1 element, not 0'],
  ['Integer', '"a\\nb"', 'expects an Integer, not the String "a\\nb"'],
])('%s explains %s', (type, value, message) => {
  expect(match(type, value).message).toBe(message);
});

test.each([
  'Hash[String[1], Array[Integer[0], 1, 2]]',
  "Struct[{Optional['a'] => Pattern[/a\\/b/]}]",
  'Optional[Absent::Type]',
  "Type[File['/a']]",
])('%s prints as written', (text) => expect(printType(new TypeResolver(open('').project).parse(text))).toBe(text));

describe('a Ruby regex', () => {
  test.each(REGEXES)('/%s/ on %j is %s', (pattern, text, matches) => {
    expect(matchRegex(pattern, text)).toEqual(matches ? expect.any(Array) : null);
  });

  test.each([
    ['(?>a)', 'a'],
    ['a++', 'a'],
    ['[a-z&&[^b]]', 'a'],
    ['(a)\\1', 'aa'],
    ['[[:alpha:]]', 'é'],
    ['(', 'a'],
    ['\\A(a+)+\\z', `${'a'.repeat(60)}!`],
  ])('/%s/ is unknown', (pattern, text) => {
    expect(matchRegex(pattern, text)).toBeUndefined();
  });
});

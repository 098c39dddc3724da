import { type Dialect, parse } from '@pplint/grammar';
import type { Dice } from './dice.ts';

// `<x>` expands to one of x's forms; the first form of each has no way back to itself.
// prettier-ignore
const FORMS: Record<string, readonly string[]> = {
  program: ['<statement>', '<statements>', '<definition>', '<statement> <definition>'],
  definition: [
    'type A::B = <type>', 'class a { <statements> }', 'class a (<parameters>) inherits b { <statements> }',
    'define a::b(<parameters>,) {}', 'function a::f(<parameters>) >> <type> { <value> }',
    "node 'a', /b/, c.example.com { <statements> }", 'node default {}',
  ],
  statements: ['<statement>', '<statement> <statement>', '<statement>; <statement>', '$a   = 1\n$bcd = <value>\n'],
  statement: [
    'include a', "include a, 'b'", '$a = <value>', '[$a, $b] = <value>', 'notice(<values>)', '<resource>', '<resource>',
    '<resource> -> <resource> ~> <reference>', '<reference> <- <reference>', 'File { <attributes> }',
    '<reference> { <attributes>, }', 'File <| a == <atom> and b != 1 |> { a +> 1, bcd => 2 }', 'A <<| |>>', 'File { , }', "a { 'b': , }",
    'if <value> { <statements> }', 'if <value> { <statement> } elsif $b {} else { <statement> }',
    'unless <value> { <statement> } else { <statement> }', 'case $a { <atom>, <atom>: { <statements> } default: {} }',
    '$a.each |$k, <type> $v| { <statements> }', 'with(<value>) |*$a| { <statement> }', 'notice <atom>', 'notice; (<value>)', 'notice { <attributes> }', '(<statement>)',
  ],
  resource: [
    "a { 'b': }", 'file { <value>: <attributes> }', "@@a::b { ['c', 'd']: <attributes>, }", "class { 'a': <attributes>; }",
    "@a { default: <attributes>; 'b': ; 'c': <attributes> }",
  ],
  attributes: ['a => 1', 'ensure => <value>', 'a => <value>, unless => <value>', '* => $h, mode => <value>'],
  parameters: ['$a', '<type> $a = <value>', '$a, <type> $b, $c = <value>', '\nString  $a   = 1,\nInteger $bcd = <value>'],
  type: ['String', "Enum['a', 'b']", 'Optional[<type>]', 'Variant[<type>, <type>]', "Struct[{ 'a' => <type> }]"],
  reference: ["File['a']", 'Package[<values>]', 'A <| |>'],
  values: ['<value>', '<value>, <value>', '<value>, <atom>, <value>', "<atom>, 'a' => <value>, 'bcd' => 1"],
  entries: ['a => 1', '<atom> => <value>', "'a' => <value>, 'é😀' => <value>,", '[<atom>] => 1, b => <value>'],
  value: [
    '<atom>', '<atom>', '<atom>', '[]', '{}', '[<values>]', '[<value>,]', '{ <entries> }', '(<value>)', '!<value>', '-$a',
    '- -1', '[*$a]', '<value> and <value>', '<value> or <value> or <value>', '<value> + <value> - 1', '$a / 2', '$a =~ /b/',
    '<value> == <value>', '<value> in <value>', '$a[<value>][0, 1]', 'f(<values>)', 'f(<value>,)', 'f()', '$a ? 1 => <value>', '<value>[1]', '<value> ? { 1 => 2 }', '*<value>', '-<value>', '/a b/', '<value> < <value> % <value>', '$a.f(<values>)',
    '$a.map |$x| { <value> }.filter |$y| { $y }.join', '<value>.f', '$a ? { <entries> }', '<type>', '<type>(1)',
    'if $a { <value> } else { 2 }',
  ],
  atom: [
    '1', '$a', 'word', "'a string'", '"${a} ${ [1,2 ] }"', "'two  \n\n\n\tlines'", 'undef', '0644',
    '@(END)', '@("END"/L)',
  ],
};

const HEREDOC_TEXTS = ['    one \n\n      ${two}\n    | END\n', ' text\nEND\n', '  a\n b\n  |- END\n'];

/** A random program, which is valid more often than not. */
export function generate({ below, pick }: Dice): string {
  const expand = (form: string, depth: number): string =>
    form.replaceAll(/<([a-z]+)>/g, (_, name) => {
      const forms = FORMS[name]!;
      return expand(below(7) < depth - 1 ? forms[0]! : pick(forms), depth + 1);
    });
  const code = `${expand('<program>', 0)}\n`;
  return code.replaceAll(/.*\n/g, (line) => line + (line.match(/@\(/g) ?? []).map(() => pick(HEREDOC_TEXTS)).join(''));
}

// prettier-ignore
const BLANKS = ['', ' ', '   ', '\t', '\n', '\n', '\n', '\n     ', ' \n\n\n'];
// prettier-ignore
const COMMENTS = [
  ' # after\n', '\n# own line\n', '\n\n  # one\n\n\n # two \n\n', ' /* inline */ ', '/* tight */', '\n/* leading */ ',
  ' /* two\n   lines */ ', ' # lint:ignore:foo\n', '\n# lint:ignore:140chars\n', '\n# lint:endignore\n',
  '\n# fmt: off\n', '\n# fmt: on\n',
];

/** Rewrites the gap between some tokens, or between all of them, wherever the result is still valid. */
export function mutate(text: string, dialect: Dialect, { below, pick }: Dice): string {
  const oneIn = pick([20, 5, 1]);
  const fillers = pick([BLANKS, [...BLANKS, ...BLANKS, ...COMMENTS], COMMENTS]);
  let result = text;
  for (const { kind, end } of parse(text, dialect).tokens.toReversed()) {
    if (kind === 'heredocBody' || below(oneIn) > 0) continue;
    const changed = result.slice(0, end) + pick(fillers) + result.slice(end).replace(/^ /, '');
    if (parse(changed, dialect).errors.length === 0) result = changed;
  }
  const crlf = result.replaceAll('\n', '\r\n');
  return below(10) === 0 && parse(crlf, dialect).errors.length === 0 ? crlf : result;
}

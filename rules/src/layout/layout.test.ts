// What the recorded answers of puppet-lint, in test/cases, do not cover.
import { RuleTester } from '@pplint/linter/testing';
import { expect, test } from 'vitest';
import { layoutRules } from './index.ts';

function tester(name, settings = {}) {
  return new RuleTester(
    layoutRules.find((rule) => rule.name.endsWith(name)),
    { settings },
  );
}

test.each([
  ['strict_indent', 'if $a\n    and $b {\n  c()\n}\n'],
  ['strict_indent', 'if $a\nand $b {\n  c()\n}\n'],
  ['strict_indent', '$a = $b\n  .map |$c| {\n    $c\n  }\n'],
  ['strict_indent', "if $a {\n  fail('b\nc')\n}\n"],
  ['strict_indent', 'if $a {\n#  b()\n}\n'],
  ['strict_indent', 'if $a {\n  $b = @(END)\nc\nEND\n}\n'],
  ['strict_indent', '# fmt: off\n     $a = 1\n# fmt: on\n'],
  ['strict_indent', 'if $a {\n    b()\n}\n', { indentWidth: 4 }],
  ['2sp_soft_tabs', 'if $a {\n   b()\n}\n', { indentWidth: 3 }],
  ['2sp_soft_tabs', 'if $a {\n  b()\n}\n', { indentWidth: 4 }],
  ['2sp_soft_tabs', '/*\n * a\n */\n'],
  ['arrow_alignment', "a { 'b':\n  c => {\n    '😀'  => 1,\n    'de' => 2,\n  },\n}\n"],
  ['arrow_alignment', "a { 'b': cd => 1, # lint:ignore:foo\n  e => 2,\n}\n"],
  ['space_before_arrow', 'a { \'b\': c => "${{ d  => 1 }}" }\n'],
  ['trailing_comma', 'if $a == Foo {\n  b()\n}\n'],
  ['trailing_comma', '$a = "${[\n1\n]}"\n'],
  ['opening_brace_before', 'if $a # b\n{\n}\n'],
  ['opening_brace_before', 'case $a {\n  1:   {}\n  234: {}\n}\n'],
  ['closing_bracket_after', '$a = $b[1] [$c] = [2]\n'],
  ['two_empty_lines', '$a = @(END)\n\n\nb\nEND\n'],
])('%s accepts %j', (name, code, settings?) => {
  expect(tester(name, settings).check(code)).toEqual([]);
});

test.each([
  ['strict_indent', 'if $a {\n$b = @(END)\n c\nEND\n}\n', 'if $a {\n  $b = @(END)\n c\nEND\n}\n'],
  ['strict_indent', 'if $a {\n  b()\n}\n', 'if $a {\n    b()\n}\n', { indentWidth: 4 }],
  ['strict_indent', 'a({\n    b => 1,\n})\n', 'a({\n  b => 1,\n})\n'],
  ['strict_indent', 'a({\n  b => 1,\n})\n', 'a({\n    b => 1,\n})\n', { strictIndentVersion: 3 }],
  [
    'strict_indent',
    'a {\n  b:\n    c => 1,\n    ;\n}\n',
    'a {\n  b:\n    c => 1,\n  ;\n}\n',
    { strictIndentVersion: 4 },
  ],
  [
    'strict_indent',
    'a {\n  b:\n    c => 1,\n  ;\n}\n',
    'a {\n  b:\n    c => 1,\n    ;\n}\n',
    { strictIndentVersion: 3 },
  ],
  ['hard_tabs', 'if $a {\n\tb()\n}\n', 'if $a {\n    b()\n}\n', { indentWidth: 4 }],
  ['arrow_alignment', "a { 'b':\n  cd=>1,\n  e=>2,\n}\n", "a { 'b':\n  cd =>1,\n  e  =>2,\n}\n"],
  [
    'arrow_alignment',
    "$a = A['b']\nclass { 'c':\n  de => 1,\n  f => 2,\n}\n",
    "$a = A['b']\nclass { 'c':\n  de => 1,\n  f  => 2,\n}\n",
  ],
  ['trailing_comma', '$a = [\n  1 # b\n]\n', '$a = [\n  1, # b\n]\n'],
  ['trailing_comma', '$a = [\n  @(END)\n  b\n  END\n]\n', '$a = [\n  @(END),\n  b\n  END\n]\n'],
  ['closing_brace_before', 'if $a {\n  # b\n\n}\n', 'if $a {\n  # b\n}\n'],
])('%s fixes %j', (name, code, fixed, settings?) => {
  expect(tester(name, settings).fix(code)).toBe(fixed);
});

import { describe, expect, test } from 'vitest';
import { format, FormatError } from './index.ts';

/** Checks the result, that it is stable, and that a CRLF file gets the same. Without `after`, nothing may change. */
function formats(name, before, after = before, options = {}) {
  const crlf = (text) => text.replaceAll('\n', '\r\n');
  test(name, () => {
    expect(format(`${before}\n`, options)).toBe(`${after}\n`);
    expect(format(`${after}\n`, options)).toBe(`${after}\n`);
    expect(format(crlf(`${before}\n`), options)).toBe(crlf(`${after}\n`));
  });
}
const lines = (...parts) => parts.join('\n');
const narrow = { lineWidth: 40 };

// prettier-ignore
describe('spacing and indentation', () => {
  formats('operators and commas', "$a=[1,2+3,{b=>-4}]", '$a = [1, 2 + 3, { b => -4 }]');
  formats('as version 3 of the strict_indent plugin demands',
    lines('if $a', '    and $b {', '  c({', '    d => 1,', '  })', '}', '$e =', '  1 +', '  2'),
    lines('if $a', 'and $b {', '  c({', '      d => 1,', '  })', '}', '$e =', '  1 +', '2'), { strictIndentVersion: 3 });
  formats('definitions',
    lines('class a(Hash[String,Any] $b={}', ')inherits c', '{', '', '\tinclude d,e', '', '}'),
    lines('class a (', '  Hash[String, Any] $b = {},', ') inherits c {', '  include d, e', '}'));
  formats('one empty line stays', lines('', '$a = 1', '', '', '$b = 2', ''), lines('$a = 1', '', '$b = 2'));
  formats('conditionals',
    lines('if($a){', 'b()', '}elsif !$c{}else{', 'd()}'),
    lines('if ($a) {', '  b()', '} elsif !$c {} else {', '  d()', '}'));
  formats('case', lines('case $a{', "'b','c' :{d()}", 'default:{ }}'), lines('case $a {', "  'b', 'c': { d() }", '  default: {}', '}'));
  formats('collectors', "File<|title=='a'|>{mode+>1}", "File<| title == 'a' |> { mode +> 1 }");
  formats('four spaces', lines('if $a {', "file { 'b':", 'c => 1', '}', '}'),
    lines('if $a {', "    file { 'b':", '        c => 1,', '    }', '}'), { indentWidth: 4 });
  formats('plans', lines('plan a() {', "apply($t,_noop=>true){include b}", '}'),
    lines('plan a() {', '  apply($t, _noop => true) { include b }', '}'), { dialect: 'plan' });
  formats('rare type aliases', "type A=B{a=>1} type Runtime[ruby,'C']=D", lines('type A = B { a => 1 }', "type Runtime[ruby, 'C'] = D"));
});

// prettier-ignore
describe('resources', () => {
  formats('one line stays', "file { 'a': ensure => file, mode => '0644' }");
  formats('a broken one has an attribute on each line',
    lines("file { 'a': ensure => file,", "mode => '0644' }"),
    lines("file { 'a':", '  ensure => file,', "  mode   => '0644',", '}'));
  formats('several bodies',
    lines('file { default: a => 1,', "bc => 2; 'd': ; 'e': f => 3; }"),
    lines('file {', '  default:', '    a  => 1,', '    bc => 2;', "  'd': ;", "  'e': f => 3;", '}'));
  formats('lined-up bodies', lines('config {', "  'a':   value => 1;", "  'bcd': value => 2;", '}'));
  formats('a title of several lines',
    lines("file { ['a',", "'b']: c => 1 }"),
    lines('file { [', "    'a',", "    'b',", '  ]:', '    c => 1,', '}'));
  formats('a chaining arrow leads its line', lines("a { 'b': } ->", "c { 'd': }"), lines("a { 'b': }", "-> c { 'd': }"));
  formats('keys count code points', lines('$a = {', "  '😀'  => 1,", "  'éa' => 2,", '}'));
});

// prettier-ignore
describe('lists', () => {
  formats('items that share a line stay together',
    lines("$a = ['-b', 1,", "'-c', 2]"), lines('$a = [', "  '-b', 1,", "  '-c', 2,", ']'));
  formats('brackets that open together make one level', lines("f('a', [{", '  b => 1,', '}])'));
  formats('arguments may start beside the name', lines("f('a',", 'b => 1,', 'cd => 2)'), lines("f('a',", '  b  => 1,', '  cd => 2,', ')'));
  formats('no trailing comma where Puppet refuses it', lines('$a.f(', '  1', ')'));
  formats('no trailing comma on one line', '$a = [1, 2,]', '$a = [1, 2]');
});

// prettier-ignore
describe('columns', () => {
  formats('compact stays compact', lines('$a = 1', '$bcd = 2'));
  formats('a new row joins the column', lines('$a   = 1', '$bcd = 2', '$e = 3'), lines('$a   = 1', '$bcd = 2', '$e   = 3'));
  formats('lone padding goes', '$a    = 1', '$a = 1');
  formats('parameters',
    lines('class a (', '    Array[ Any ] $b   = [],', '    String       $cde = 1', ') {}'),
    lines('class a (', '  Array[Any]   $b   = [],', '  String       $cde = 1,', ') {}'));
  formats('comments', lines('$a = [', '  1,  # b', '  234 # c', ']'), lines('$a = [', '  1,   # b', '  234, # c', ']'));
});

// prettier-ignore
describe('width', () => {
  formats('resource', "file { '/etc/motd': ensure => file, mode => 1 }",
    lines("file { '/etc/motd':", '  ensure => file,', '  mode   => 1,', '}'), narrow);
  formats('condition', 'if $aaaaaaaaaaaaaaa and $bbbbbbbbbbbbbbbbbbbbb { c() }',
    lines('if $aaaaaaaaaaaaaaa', '    and $bbbbbbbbbbbbbbbbbbbbb {', '  c()', '}'), narrow);
  formats('method chain', '$a = $b.filter |$c| { $c }.sort.unique.join',
    lines('$a = $b', '  .filter |$c| { $c }', '  .sort', '  .unique', '  .join'), narrow);
  formats('a last hash', "f('a', { bbbbbbbbbbbb => 1, cccccccccccc => 2 })",
    lines("f('a', {", '  bbbbbbbbbbbb => 1,', '  cccccccccccc => 2,', '})'), narrow);
  formats('a line that spacing makes too long', '$a=[1111,2222,3333,4444,5555,6666,7777]',
    lines('$a = [', ...[1, 2, 3, 4, 5, 6, 7].map((digit) => `  ${digit * 1111},`), ']'), narrow);
  formats('no break that cannot help', `fail('${'a'.repeat(50)}')`, undefined, narrow);
  formats('a long comment breaks nothing', `$a = [1, 2] # ${'b'.repeat(50)}`, undefined, narrow);
  formats('a condition that is flush with its keyword', lines('if $a', 'and $b {', '  c()', '}'));
});

// prettier-ignore
describe('comments and text', () => {
  formats('a comma goes before a comment', lines('$a = [', '1 # b', ', 2', '# c', ']'), lines('$a = [', '  1, # b', '  2,', '  # c', ']'));
  formats('a comment before else', lines('if $a {', '}', '# b', 'else {', '  # c', '}'));
  formats('a comment keeps its final blanks', '# a  ');
  formats('a blank before [ keeps its meaning', '$a = $b /* c */[1]');
  formats('a semicolon stays', lines('$a = 5;', '-1'));
  formats('a string keeps every byte', lines("$a = 'b  ", '', '', "\tc'"));
  formats('a heredoc moves with its margin',
    lines('if $a {', '$b = @(END)', '  c  ', '', '  | END', '}'), lines('if $a {', '  $b = @(END)', '    c  ', '', '    | END', '}'));
  formats('a heredoc without a margin stays', lines('if $a {', '$b = @(END)', ' c', 'END', '}'), lines('if $a {', '  $b = @(END)', ' c', 'END', '}'));
  formats('a heredoc follows its tag to a new line',
    lines("a { 'b':", '  c => @(END), d => 1, # e', '    f', '    | END', '}'),
    lines("a { 'b':", '  c => @(END),', '    f', '    | END', '  d => 1, # e', '}'));
  formats('a line with lint:ignore is not split', "file { '/etc/motd': ensure => file, mode => 1 } # lint:ignore:file_mode", undefined, narrow);
  formats('nor a long line in a block that allows it',
    lines('# lint:ignore:140chars', '$a = [1111, 2222, 3333, 4444, 5555, 6666, 7777]', '# lint:endignore'), undefined, narrow);
  formats('fmt: off',
    lines('if $a {', '# fmt: off', '$b=[1,  2', ']', '# fmt: on', '$c=3', '}'),
    lines('if $a {', '  # fmt: off', '$b=[1,  2', ']', '  # fmt: on', '  $c = 3', '}'));
});

describe('input', () => {
  test('a string keeps line endings that differ from those of the file', () => {
    expect(format("$a=1\n$b='c\r\nd'\n")).toBe("$a = 1\n$b = 'c\r\nd'\n");
    expect(format("$a=1\r\n$b='c\nd'\r\n")).toBe("$a = 1\r\n$b = 'c\nd'\r\n");
  });

  test('a file without code', () => {
    expect(['', ' \n\n', '# a', '\n# a\n\n'].map((text) => format(text))).toEqual(['', '', '# a\n', '# a\n']);
  });

  test('a template is left as it is', () => {
    expect(format('<%=$a%>  \n\n\n', { dialect: 'epp' })).toBe('<%=$a%>  \n\n\n');
  });

  test('a syntax error is refused with its place', () => {
    expect(() => format('$a = 1\n$b = ]\n')).toThrow(FormatError);
    expect(() => format('$a = 1\n$b = ]\n')).toThrow(
      expect.objectContaining({ reason: 'syntax', position: expect.objectContaining({ line: 2 }) }),
    );
  });

  test('a width must be a positive whole number', () => {
    expect(() => format('', { indentWidth: 0 })).toThrow(/indentWidth/);
  });
});

// prettier-ignore
describe('the rare forms of a type alias', () => {
  formats('a parent', lines('type A=B{', 'attributes=>{c=>String}, # d', '}'), lines('type A = B {', '  attributes => { c => String }, # d', '}'));
  formats('a mapping', "type Runtime[ruby,'A::B']=C", "type Runtime[ruby, 'A::B'] = C");
});

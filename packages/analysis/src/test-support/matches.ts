export const ALIASES = `
type Tree = Variant[String, Hash[String, Tree]]
type Chain = Struct[{ value => Integer, next => Optional[Chain] }]
type Port = Integer[1, 65535]
`;

/** A type, values that real Puppet matches with it, and values that it does not. */
export const MATCHES = [
  ['Integer[1, 5]', ['1', '0x5'], ['6', '-1', '1.0', "'1'", 'undef']],
  ['Integer[default, 0]', ['-3'], ['1']],
  ['Float[1]', ['1.5'], ['1', '0.5']],
  ['Numeric', ['1', '1.5'], ["'1'"]],
  ['Boolean[true]', ['true'], ['false', "'true'"]],
  ['String[2, 3]', ["'ab'", 'abc', "'😀😀😀'"], ["'a'", "'abcd'", '12']],
  ['Enum[a, b]', ['a'], ["'A'", 'c', 'undef']],
  ['Enum[a, b, true]', ["'A'"], ['c']],
  ["Pattern[/^a$/, 'b+']", ['"x\\na"', 'abba'], ['ca', '1']],
  ['Regexp', ['/a/'], ["'a'"]],
  ['Optional[String]', ['undef', 'a'], ['1', 'default']],
  ["Optional['a']", ['a'], ['b']],
  ['NotUndef', ['1', '[undef]'], ['undef']],
  ['Variant[Undef, Port, Array[Port, 1]]', ['undef', '80', '[80]'], ['[]', '[0]', '[[80]]']],
  ['Array[1, 2]', ['[a]'], ['[]', '[a, b, c]']],
  ['Array[String, Integer[2]]', ['[a, b]'], ['[a]']],
  ['Tuple[String, Integer]', ['[a, 1]'], ['[a]', '[a, 1, 2]', '[1, a]']],
  ['Tuple[String, Integer, 1]', ['[a]', '[a, 1, 2]'], ['[]', '[a, 1, b]']],
  ['Hash[Enum[a], Integer, 1]', ['{ a => 1 }'], ['{}', '{ b => 1 }', '{ a => b }', '[]']],
  ['Hash[Integer, String]', ['{ 1 => a }'], ['{ 1 => 1 }', '{ a => a }']],
  ['Collection[1]', ['[1]', '{ a => 1 }'], ['[]', 'a']],
  ['Struct[{ a => Optional[Integer], b => Any }]', ['{}', '{ a => undef }'], ['{ c => 1 }', '{ a => x }']],
  ['Struct[{ Optional[a] => Integer }]', ['{}'], ['{ a => undef }']],
  ['Struct[{ NotUndef[a] => Optional[Integer] }]', ['{ a => undef }'], ['{}']],
  ['Scalar', ['/a/', 'true'], ['undef', '[]']],
  ['ScalarData', ['1'], ['/a/']],
  ['Data', ['{ a => [1, undef] }'], ['[/a/]', 'default', "File['/a']", '{ 1 => 1 }']],
  ['RichData', ['[/a/, default, String]'], []],
  ['Iterable', ['a', '[]', '3'], ['true', 'undef']],
  ['Type[Resource]', ["File['/a']"], ["Class['a']", "'File[/a]'"]],
  ['Type[File]', ["File['/a']"], ["User['a']"]],
  ['Type[CatalogEntry]', ["Class['a']", "User['a']"], ['a']],
  ['Sensitive', ["Sensitive('a')"], ['a']],
  ['Timestamp', [], ["'2020-01-01'"]],
  ['Tree', ['{ a => { b => c } }'], ['{ a => { b => 1 } }']],
];

/** A pattern, a text, and whether Ruby matches them. */
export const REGEXES = [
  ['^b$', 'a\nb\nc', true],
  ['^$', 'a\n', false],
  ['a$', 'a\r\n', false],
  ['\\Aa\\z', 'a\n', false],
  ['\\Aa\\Z', 'a\n', true],
  ['a.b', 'a\rb', true],
  ['a.b', 'a\nb', false],
  ['(?m:a.b)', 'a\nb', true],
  ['\\A\\h{2}(?::\\h{2})*\\z', '0a:FF', true],
  ['\\s', '\u00a0', false],
  ['(?i)\\Ared[a-h]at', 'RedHat', true],
  ['a(?i:b)c', 'aBC', false],
  ['(?i:[^a])', 'A', false],
  ['(?x) a \\  b # c', 'a b', true],
  ['\\A[[:alpha:]_-]+\\z', 'a_-B', true],
  ['\\A[\\w.-]+\\z', 'a-b.c', true],
  ['\\A[^\\/\\0]+\\z', 'a/b', false],
  ['\\Aa{,2}\\z', 'aa', true],
  ['\\Aa{b}\\z', 'a{b}', true],
  ['\\A\\-\\:\\_\\z', '-:_', true],
  ['\\A.\\z', '😀', true],
];

import { describe, expect, test } from 'vitest';
import { Lines, applyEdits, dialectOf, parse, toPn, walk } from './index.ts';

/** Each error as `line:column code`. */
function errorsOf(source, dialect?) {
  const lines = new Lines(source);
  return parse(source, dialect).errors.map(({ start, code }) => {
    const { line, column } = lines.positionAt(start);
    return `${line}:${column} ${code}`;
  });
}

/** The types of the nodes that reach the cursor `‸`, outermost first. */
function pathAt(marked) {
  const cursor = marked.indexOf('‸');
  const path = [];
  walk(parse(marked.replace('‸', '')).tree, ({ type, start, end }) => {
    if (start <= cursor && cursor <= end && type !== 'Program' && type !== 'Block') path.push(type);
  });
  return path.join(' ');
}

test.each([
  ['/r/modules/a/manifests/init.pp', 'manifest'],
  ['/r/modules/a/templates/plans/b.epp', 'epp'],
  ['plans/b/c.pp', 'plan'],
  ['C:\\r\\a\\plans\\b.pp', 'plan'],
  ['/r/modules/a/manifests/plans/gold.pp', 'manifest'],
  ['/r/modules/plans/manifests/init.pp', 'manifest'],
])('%s is a %s', (path, dialect) => expect(dialectOf(path)).toBe(dialect));

test('a string is one token, and a heredoc two', () => {
  const { tokens, comments } = parse('f("a${b /* c */}", @(E)) # d\r\n  e\r\n  | E\r\ng-h');
  expect(tokens.map(({ kind, text }) => `${kind} ${text}`)).toEqual([
    'name f',
    '( (',
    'string "a${b /* c */}"',
    ', ,',
    'heredoc @(E)',
    ') )',
    'heredocBody   e\r\n  | E',
    'word g-h',
  ]);
  expect(comments.map(({ text }) => text)).toEqual(['# d']);
});

test('interpolated variables have their offsets in the file', () => {
  const source = '$a = @("E")\n  é $b\n  ${c[$d]}\n  | E\n';
  const variables = [];
  walk(parse(source).tree, (node) => node.type === 'Variable' && variables.push(source.slice(node.start, node.end)));
  expect(variables).toEqual(['$a', '$b', 'c', '$d']);
});

test('a repeated hash key fails on Puppet 8 only', () => {
  const { errors, puppet8Errors } = parse("$a = { b => 1, 'b' => 2, 1 => 3, '1' => 4, 1.0 => 5, $c => 6, $c => 7 }");
  expect(errors).toEqual([]);
  expect(puppet8Errors.map(({ start, code }) => [start, code])).toEqual([[15, 'duplicate_key']]);
});

describe('a slip is named once, at its cause', () => {
  test.each([
    ["file { 'a':\n  b => 1\n  c => 2,\n}", '3:3 missing_comma'],
    ['class a (\n  String $b\n  String $c,\n) {}', '3:3 missing_comma'],
    ["file { 'a'\n  b => 1,\n}", '2:3 missing_colon'],
    ["file { 'a': b = 1 }", '1:15 wrong_arrow'],
    ["$a = { 'b' = 1 }", '1:12 wrong_arrow'],
    ["file {\n  'a': b => 1,\n  'c': b => 2,\n}", '3:3 missing_semicolon'],
    ["$a = 'b\n$c = 'd'\n$e = 'f'", '1:6 unclosed_quote'],
    ['f("a ${b)\nf("c")', '1:6 unclosed_interpolation'],
    ["$a = 'it's late'\n$b = 'c'", '1:9 quote_inside_string'],
    ["$a = 'C:\\b\\'\n$c = 'd'", '1:11 backslash_before_quote'],
    ['$a = "C:\\b\\"\r\n$c = "d"', '1:11 backslash_before_quote'],
    ['class a {\n  if $b {\n    f()\n  g()\n}\nclass c {}', '2:9 unclosed_bracket'],
    ["class a {\n  file 'b':\n    c => 1,\n  }\n}", '2:8 unexpected_token'],
    ['class a {\n}\n}', '3:1 unmatched_bracket'],
    ['if $a { f() } else if $b { g() }', '1:15 misspelt_elsif'],
    ['if $a && $b { f() }', '1:7 foreign_operator'],
    ["file { /etc/motd: source => 'a' }", '1:8 unquoted_text'],
    ["file { 'a': source => puppet:///modules/a/b }", '1:23 unquoted_text'],
    ['${a} = 1', '1:1 interpolation_outside_string'],
    ['$a = @(END)\n  b\n', '1:6 unclosed_heredoc'],
    ['$a = $b::\n', '1:6 incomplete_name'],
  ])('%j', (source, error) => expect(errorsOf(source)).toEqual([error]));

  test('in each of several statements', () => {
    expect(errorsOf("$a = [1 2]\nfile { 'b' c => 1 }\n$d = 'it's'\n")).toEqual([
      '1:9 missing_comma',
      '2:12 missing_colon',
      '3:9 quote_inside_string',
    ]);
  });

  test('or where Puppet stops, with the bracket that is still open', () => {
    const [error, ...others] = parse("file { 'a':\n  b => 1,\n\nfile { 'c': }").errors;
    expect(others).toEqual([]);
    expect(error).toMatchObject({
      code: 'unclosed_bracket',
      start: 28,
      related: [{ start: 5, message: 'opened here' }],
    });
  });
});

test.each([
  ['$a = ‘b’', "$a = 'b'"],
  ['f(“a ${b}”, «c»)', 'f("a ${b}", "c")'],
  ["$a = 'b’\n$c = 'd'", "$a = 'b'\n$c = 'd'"],
  ['$a = ‘it’s’', "$a = 'it’s'"],
  ['A[1] –> B[2] <— C[3]', 'A[1] -> B[2] <- C[3]'],
  ['$a = 1 – b‑c', '$a = 1 - b-c'],
  ['$a =\u200b 1', '$a = 1'],
  ['\uFEFF$a = $b [1]', '$a = $b [1]'],
  ['// a\nf() // b', '# a\nf() # b'],
  ["File ['a'] -> File['b']", "File['a'] -> File['b']"],
])('fixes %j', (source, fixed) => {
  const edits = parse(source).errors.flatMap(({ fix }) => fix);
  expect(applyEdits(source, edits)).toBe(fixed);
});

test.each([
  ['node a inherits b {}', 'node_inheritance', '(node {:matches ["a"] :parent "b"})'],
  ['$a += 1', 'append_operator', '(+= (var "a") 1)'],
  ['class a-b {}', 'hyphen_in_name', '(class {:name "a-b"})'],
  ['class A {}', 'capital_in_name', '(class {:name "A"})'],
  ['class a::B {}', 'capital_in_name', '(class {:name "a::B"})'],
  ['$a-b = 1', 'hyphen_in_variable', '(= (var "a-b") 1)'],
  ['class a ($b-c) {}', 'hyphen_in_variable', '(class {:name "a" :params {:b-c {}}})'],
  ['$A = 1', 'capital_in_variable', '(= (var "A") 1)'],
  ["A::b['c']", 'lowercase_in_type', '(access (qr "A::b") "c")'],
  ["// it's\n$a = 1", 'slash_comment', '(= (var "a") 1)'],
  ["File ['a'] -> $b", 'space_before_bracket', '(-> (access (qr "File") "a") (var "b"))'],
  ['\uFEFF$a = 1', 'byte_order_mark', '(= (var "a") 1)'],
])('%j is wrong, but keeps a faithful tree', (source, code, pn) => {
  const parsed = parse(source);
  expect(parsed.errors.map((error) => error.code)).toEqual([code]);
  expect(parsed.recovered).toBe(false);
  expect(toPn(parsed)).toBe(pn);
});

test.each([
  ['class a {\n  include b::‸\n}', 'ClassDefinition Call Name'],
  ['class a {\n  ‸', 'ClassDefinition'],
  ["class a {\n  file { 'b': ens‸\n}", 'ClassDefinition Resource ResourceBody Attribute Name Missing'],
  ["file { 'a':\n  b =>‸\n  c => 1,\n}", 'Resource ResourceBody Attribute Missing'],
  ['File { mo‸ }', 'ResourceDefaults Attribute Name Missing'],
  ["file { 'a':\n  b => Service[‸\n}", 'Resource ResourceBody Attribute Access'],
  ["file { 'a':\n  b => Service['c‸\n}", 'Resource ResourceBody Attribute Access String'],
  ["$a = $facts['os'][‸\ninclude b", 'Assignment Access'],
  ['if $a { $b.‸ }', 'If MethodCall Name'],
  ['class a {\n  f("${‸\n}', 'ClassDefinition Call InterpolatedString Interpolation Missing'],
  ['f("${a‸")', 'Call InterpolatedString Interpolation Variable'],
  ['class a (\n  Str‸\n) {}', 'ClassDefinition ParameterList Parameter TypeName Variable'],
])('half-typed %j has a tree', (marked, path) => expect(pathAt(marked)).toBe(path));

describe('limits', () => {
  test.each([
    ['', '[', ''],
    ['', 'if $a { ', ''],
    ['', '!', '1'],
    ['', '$a = ', '1'],
    ['', '"${', ''],
    ['', '@ ', 'a'],
    ['', 'else { ', ''],
    ['1', ' + 1', ''],
    ['$a', ' -> $a', ''],
    ['$a', '.b', ' ]'],
  ])('refuses %j and 20,000 times %j', (head, part, tail) => {
    expect(parse(head + part.repeat(20_000) + tail).errors.map(({ code }) => code)).toEqual(['too_deep']);
  });

  test.each([
    `$a${' -> $a'.repeat(900)}`,
    `${'if $a { '.repeat(200)}f()${' }'.repeat(200)}`,
    `if $a { f() }${' elsif $a { f() }'.repeat(5000)}`,
  ])('accepts long or deep case %#', (source) => {
    const parsed = parse(source);
    expect(parsed.errors).toEqual([]);
    expect(toPn(parsed)).toContain('(var "a")');
  });

  /**
   * Runs the function with half of Node's stack used, as an evaluation may when it loads a file. Arguments take eight bytes
   * each, whereas the frames of a recursion shrink once V8 optimises it.
   */
  const onHalfTheStack = (run) => Reflect.apply(run, undefined, Array.from({ length: 60_000 }));

  test.each([
    ['[1, a => ', ']', 'Array', 247],
    ['$a.each |$b| { f() include c, ', ' }', 'Lambda', 247],
    ['if $a { f() } elsif $b { f(); ', ' }', 'Elsif', 247],
    ['case $a { 1: {} 2: { f() ', ' } }', 'Case', 247],
    ['class a ($b, Array[1, c => ', '] $d) {}', 'ClassDefinition', 160],
    ['"a${', '}"', 'Interpolation', 247],
  ])('reads %j to the limit, also with a slip inside', (opening, closing, type, depth) => {
    const read = (levels, core) => onHalfTheStack(() => parse(opening.repeat(levels) + core + closing.repeat(levels)));
    const parsed = read(depth, 'f([1 2])');
    let count = 0;
    walk(parsed.tree, (node) => (count += Number(node.type === type && node.end - node.start > 5)));
    expect([count, parsed.errors.map(({ code }) => code)]).toEqual([depth, ['missing_comma']]);
    expect(read(251, 'f()').errors.map(({ code }) => code)).toEqual(['too_deep']);
  });

  test('refuses a long file with many very deep places', () => {
    const place = `$a = ${'['.repeat(60)}${']'.repeat(60)}\n`;
    expect(parse(place.repeat(20)).errors).toEqual([]);
    expect(parse(place.repeat(5000)).errors.map(({ code }) => code)).toEqual(['too_deep']);
  });

  test('reports at most 100 errors', () => expect(errorsOf('$a = [1 2]\n'.repeat(500))).toHaveLength(100));
});

test('columns count code points from the start of their line', () => {
  const text = '😀\na😀é😀b';
  expect(new Lines(text).positionAt(text.indexOf('b'))).toEqual({ line: 2, column: 5 });
});

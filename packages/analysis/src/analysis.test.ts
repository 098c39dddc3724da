import { describe, expect, test } from 'vitest';
import { open } from './test-support/open.ts';

describe('references', () => {
  const show = ({ kind, name, owner, use, computed, start, end }, text) =>
    `${use} ${kind} ${owner ? `${owner.name}.` : ''}${name}${computed ? '*' : ` «${text.slice(start, end)}»`}`;

  test.each([
    [`include '::A::B', "role::\${x}"`, ['include class a::b «A::B»', 'include class role::*']],
    [`class a inherits ::b { }`, ['inherits class b «b»']],
    [`class { 'a': p => 1 }`, ['declare class a «a»', 'declare parameter a.p «p»']],
    [
      `a::b { ['t']: * => { 'p' => 1 } }`,
      ['declare resourceType a::b «a::b»', 'declare resource a::b.t «t»', 'declare parameter a::b.p «p»'],
    ],
    [
      `Class['a'] -> ::File['/a']`,
      ['reference class a «a»', 'reference resourceType file «File»', 'reference resource file./a «/a»'],
    ],
    [
      `User <| title == 'a' |> { uid => 1 }`,
      ['collect resourceType user «User»', 'collect resource user.a «a»', 'override parameter user.uid «uid»'],
    ],
    ['$x = "${::a::b::c}"', ['read class a::b «a::b»', 'read variable a::b.c «c»']],
    [`$x = defined('$a::b')`, ['test class a «a»', 'test variable a.b «b»']],
    [`$x = lookup('a::b.c') + lookup({ name => "d::\${e}" })`, ['read hieraKey a::b «a::b»', 'read hieraKey d::*']],
    [`$x = epp('a/b.epp', { p => 1 })`, ['call template a/b.epp «a/b.epp»', 'call parameter a/b.epp.p «p»']],
    [`$x = 'puppet:///modules/a/b'`, ['read file a/b «a/b»']],
    [`type A = Array[B::C]`, ['read dataType array «Array»', 'read dataType b::c «B::C»']],
  ])('in %s', (code, expected) => {
    const { analysis, file } = open(code);
    const references = analysis.references(file).filter(({ kind }) => kind !== 'function');
    expect(references.map((reference) => show(reference, code))).toEqual(expected);
  });

  test('are found across the project, through inheritance and computed names', () => {
    const { analysis } = open({
      'modules/a/manifests/init.pp': 'class a ($port) { }',
      'modules/a/manifests/child.pp': 'class a::child inherits a { }',
      'modules/a/templates/t.epp': '<%= $a::child::port %>',
      'manifests/site.pp': `class { 'a': port => 1 } include "a::\${x}" include b::child`,
    });
    const paths = (entity) => analysis.findReferences(entity).map(({ file }) => file.path);
    expect(paths({ kind: 'parameter', name: 'port', owner: { kind: 'class', name: 'a' } })).toEqual([
      '/repo/manifests/site.pp',
      '/repo/modules/a/templates/t.epp',
    ]);
    expect(paths({ kind: 'class', name: 'a::child' })).toHaveLength(2);
  });
});

test.each([
  ['class a { $v = 1\n[1].each |$v| {\nnotice($v) } }', [2]],
  ['class a { if $x { $v = 1 }\nelse { $v = 2 }\nnotice($v) }', [1, 2]],
  ['class a { $v = 1 }\nclass b inherits a { notice($v) }', [1]],
  ['$v = 1\nnode default { $v = 2 }\nclass a { notice($v) }', [2]],
  ['$v = 1\nnode default { $v = 2 }\nclass a { notice($::v) }', [1]],
  ['class a { notice($1) }', 'special'],
  ['class a { }\nnotice($a::v)', 'missing'],
  ['class a inherits b { }\nclass b inherits a { }\nnotice($a::v)', 'missing'],
  ['class a { notice($v) }', 'unknown'],
])('the last variable of %j is %j', (code, expected) => {
  const { analysis, file } = open(code);
  const found = analysis.resolveVariable(file, [...analysis.variables(file).reads.keys()].at(-1));
  expect(found.bindings?.map(({ binding }) => file.lines.lineAt(binding.variable.start)) ?? found.status).toEqual(
    expected,
  );
});

test.each([
  [`<%= @a %> me@b <%# @c %> <%% @d %> <% scope['e::f']; scope.lookupvar("::g") %>`, ['a', 'e::f', '::g'], false],
  [`é😀\r\n<% # @a\r\n @b ||= "ü#@c #{@d}" + '@e' + @f.to_hash %>`, ['b', 'c', 'd', 'f'], false],
  [`<% @a = has_variable?(:b) && instance_variable_get('@c') %>`, ['b', 'c'], false],
  [`<%= scope["a::#{b}"] %>`, [], true],
  [`<%= helper(scope) %>`, [], true],
  [`<% if @a %>`, ['a'], true],
  [`<%= scope.function_template(['a/b.erb']) %>`, [], true],
])('ERB %s reads %j', (text, names, isOpen) => {
  const { reads, open: mayReadMore } = open('').analysis.erbVariables({ text });
  expect([reads.map(({ start, end }) => text.slice(start, end)), mayReadMore]).toEqual([names, isOpen]);
});

test.each(['\n', '\r\n'])('a doc comment has text and tags (%j)', (newline) => {
  const code = `# Licence

# @summary Serves
#   pages.
#
# Longer text.
# @param [Array[String]] hosts The names.
# @param port
#   Where to listen.
# @example Basic
#   class { 'a':
#     port => 1,
#   }
class a ($hosts, $port) { }`.replaceAll('\n', newline);
  const { analysis, file } = open(code);
  const { text, tags } = analysis.docComment(file, file.tree.statements[0]);
  expect(text).toBe('Longer text.');
  expect(tags).toMatchObject([
    { tag: 'summary', text: 'Serves\npages.' },
    { tag: 'param', name: 'hosts', types: 'Array[String]', text: 'The names.' },
    { tag: 'param', name: 'port', text: 'Where to listen.' },
    { tag: 'example', name: 'Basic', text: "class { 'a':\n  port => 1,\n}" },
  ]);
  expect(code.slice(tags[1].nameRange.start, tags[1].nameRange.end)).toBe('hosts');
});

test('a signature follows an edit to an alias', () => {
  const path = '/repo/modules/a/types/t.pp';
  const { analysis, host, project } = open({
    'modules/a/types/t.pp': 'type A::T = String',
    'modules/a/manifests/init.pp': 'class a (A::T $p) { }',
  });
  const verdict = () =>
    analysis.checkParameter(analysis.signature({ kind: 'class', name: 'a' }).value, 'p', analysis.namedType('String'))
      .verdict;
  expect(verdict()).toBe('always');
  host.files.set(path, 'type A::T = Integer');
  project.inputs.edited(path);
  expect(verdict()).toBe('never');
});

test('variables built from each other do not blow up', () => {
  const lines = Array.from({ length: 60 }, (_, n) => `$v${n + 1} = [$v${n}, $v${n}] $s${n + 1} = "\${s${n}}\${s${n}}"`);
  const { analysis, file } = open(`$v0 = 1 $s0 = 'a'\n${lines.join('\n')}`);
  expect(file.tree.statements.slice(-2).map(({ right }) => analysis.typeOf(file, right).kind)).toEqual([
    'tuple',
    'string',
  ]);
});

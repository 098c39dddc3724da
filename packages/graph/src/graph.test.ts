import { expect, test } from 'vitest';
import { beyond } from './conditions.ts';
import { includeGraph, orderingGraph, toDepth } from './index.ts';
import { open } from './test-support/open.ts';

function draw(code, build, depth = Infinity, name = 'default') {
  const { project, catalogs } = open({ 'manifests/site.pp': code, Puppetfile: "mod 'puppetlabs-apt', '9.0.0'" });
  const graph = toDepth(build(project, catalogs.evaluate(catalogs.findEntryPoint(name)!)), depth);
  const names = new Map(
    graph.vertices.map(({ id, name, unknown, isCut }) => [id, name + (unknown ? '?' : '') + (isCut ? '…' : '')]),
  );
  return graph.arrows.map(({ from, to, how, condition, inCycle }) =>
    [names.get(from), how, names.get(to), condition && `if ${condition}`, inCycle && 'CYCLE'].filter(Boolean).join(' '),
  );
}

test.each([
  [
    'each way to declare',
    'class p {} class b {} class c {} class a inherits p { contain b require c } class { a: }',
    ['default declare a', 'a contain b', 'a require c', 'a inherits p'],
  ],
  [
    'a condition stands once',
    "class a { include b } class b {} if $facts['kernel'] == 'Linux' { include a }",
    ["default include a if $facts['kernel'] is 'Linux'", 'a include b'],
  ],
  [
    'a cycle',
    'class a { include b } class b { include a } include a',
    ['default include a', 'a include b CYCLE', 'b include a CYCLE'],
  ],
  [
    'only the defined types that lead to a class',
    'class a {} define d { include a } define e { d { x: } } define f {} e { x: } f { x: }',
    ['d include a', 'e declare d', 'default declare e'],
  ],
  ['an absent module', 'include apt', ['default include apt?']],
  [
    'a computed name',
    'class a { include "b::${facts[\'team\']}" } include a',
    ['default include a', 'a declare b::${team}?'],
  ],
])('includes: %s', (_, code, arrows) => {
  expect(draw(code, includeGraph).sort()).toEqual(arrows.toSorted());
});

test('a class is its own root, and a depth marks where it cuts', () => {
  const code = 'class a { include b } class b { include c } class c {}';
  expect(draw(code, includeGraph, 1, 'a')).toEqual(['a include b…']);
});

test.each([
  [
    'arrows and autorequire',
    "file { ['/a', '/a/b', '/c']: } File['/a/b'] ~> service { s: }",
    ["File['/a'] autorequire File['/a/b']", "File['/a/b'] refresh Service['s']"],
  ],
  [
    'a cycle through a class',
    "class a { notify { x: before => Notify['y'] } } include a notify { y: before => Class['a'] }",
    [
      "Notify['x'] order Notify['y'] CYCLE",
      "Notify['y'] order Class['a'] CYCLE",
      "Class['a'] contains Notify['x'] CYCLE",
    ],
  ],
  [
    'a cycle that leaves a class',
    "class a { notify { x: require => Notify['y'] } } include a notify { y: require => Class['a'] }",
    [
      "Notify['y'] order Notify['x'] CYCLE",
      "Class['a'] order Notify['y'] CYCLE",
      "Class['a'] contains Notify['x'] CYCLE",
    ],
  ],
])('ordering: %s', (_, code, arrows) => {
  expect(draw(code, orderingGraph).sort()).toEqual(arrows.toSorted());
});

test.each([
  ['a and b', 'a', 'b'],
  ['a, or b', 'b, or a', undefined],
  ['a', 'a and b', undefined],
  ['a and b', 'a, or c', 'a and b'],
  ['a and b, or a and c', 'a', 'b, or c'],
])('%s, given %s', (condition, given, rest) => {
  expect(beyond(condition, given)).toBe(rest);
});

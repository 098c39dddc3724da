import { applyEdits } from '@pplint/grammar';
import { expect, test } from 'vitest';
import { FUNCTIONS } from './builtins/functions.ts';
import { RESOURCE_TYPES } from './builtins/resource-types.ts';
import { findingsOf } from './findings.ts';
import { folds } from './folding.ts';
import { formatting } from './formatting.ts';
import { semanticTokens } from './semantic-tokens.ts';
import { outline, workspaceSymbols } from './symbols.ts';
import { inSite, open } from './test-support/cursor.ts';

const SERVER = inSite('site/web/manifests/server.pp', '‸class');

test('the outline nests what a class holds', async () => {
  const { session, path } = await open(SERVER);
  const [{ name, children }] = outline(session, path);
  expect([name, ...children.map((child) => child.name)]).toEqual([
    'web::server',
    '$port',
    '$mode',
    '$daemon',
    "file '/etc/web.conf'",
    "file '/etc/web.banner'",
    'service $daemon',
  ]);
});

test.each([
  ['vhost', ['web::vhost']],
  ['wprt', ['Web::Port']],
  ["'a'", ["'a'"]],
])('workspace symbols for %j', async (query, expected) => {
  const { session } = await open('‸');
  expect(workspaceSymbols(session, query).map(({ name }) => name)).toEqual(expected);
});

test('folds comments, parameters, bodies and resources', async () => {
  const { session, path } = await open(SERVER);
  const lines = folds(session, path).map(({ firstLine, lastLine }) => `${firstLine}-${lastLine}`);
  expect(lines).toEqual(['1-4', '5-7', '8-19', '10-12', '14-15', '17-18']);
});

test('semantic tokens tell parameters from variables', async () => {
  const { session, path, text } = await open('‸class a (String $p) { $v = $p\n file { $v: mode => f($b::c) } }');
  expect(semanticTokens(session, path).map(({ start, end, role }) => `${text.slice(start, end)} ${role}`)).toEqual([
    'a class',
    'String dataType',
    '$p parameter',
    '$v variable',
    '$p parameter',
    'file resourceType',
    '$v variable',
    'mode attribute',
    'f function',
    '$b::c variable',
  ]);
});

test.each([
  ['‸$a=1\n$b=[1,2]\n', undefined, '$a = 1\n$b = [1, 2]\n'],
  ['‸$a=1\r\n$b="😀"\r\n', undefined, '$a = 1\r\n$b = "😀"\r\n'],
  ['‸$a=1\n  $b=2\n$c=3\n', { start: 8, end: 9 }, '$a=1\n$b = 2\n$c=3\n'],
  ['‸$a=1\n$b=2\n$c=3\n', { start: 5, end: 10 }, '$a=1\n$b = 2\n$c=3\n'],
  ['‸$a=1\n$b= =\n', undefined, '$a=1\n$b= =\n'],
])('formats %j in %j', async (example, range, expected) => {
  const { session, path, text } = await open(example);
  expect(applyEdits(text, formatting(session, path, {}, range))).toBe(expected);
});

test('a finding from a catalog moves with its code until the next evaluation', async () => {
  const { session, path } = await open("‸# new\nnotice('a')\n");
  const at = (start, end) => ({ path, start, end, rule: `at_${start}`, severity: 'error', message: '', related: [] });
  const moved = findingsOf({ session }, path, { text: "# old text\nnotice('a')\n", findings: [at(2, 5), at(11, 17)] });
  expect(moved.filter(({ rule }) => rule.startsWith('at_'))).toMatchObject([{ rule: 'at_11', start: 6, end: 12 }]);
});

test('everything that Puppet ships has a description', async () => {
  const { functions, resourceTypes } = (await open('‸')).session.project.builtins();
  expect(
    [...functions.values()].filter(({ name, plansOnly }) => !plansOnly && !FUNCTIONS[name]).map(({ name }) => name),
  ).toEqual([]);
  expect([...resourceTypes.keys()].filter((name) => !RESOURCE_TYPES[name])).toEqual([]);
});

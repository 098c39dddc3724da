import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MemoryHost } from '../memory-host.ts';
import { Inputs } from '../queries/inputs.ts';
import { Workspace } from '../workspace.ts';
import { readFactSets } from './fact-sets.ts';

function open(files, facts = '/facts') {
  const texts = Object.entries(files).map(([name, it]) => [
    `/facts/${name}`,
    typeof it === 'string' ? it : JSON.stringify(it),
  ]);
  const host = new MemoryHost({ '/repo/environment.conf': '', ...Object.fromEntries(texts) });
  return new Workspace(new Inputs(host), { facts }).projectOf('/repo').entryPoints().realFacts;
}

/** The names of each node's facts. */
function nodesIn(files, facts) {
  const realFacts = open(files, facts);
  const { files: byName, problems } = realFacts.index();
  expect(problems).toEqual([]);
  return Object.fromEntries(
    Array.from(byName, ([name, path]) => [name, [...realFacts.read(path).sets.get(name).values.keys()].join()]),
  );
}

const kernel = { kernel: 'Linux' };
const row = { name: 'kernel', value: 'Linux' };

test.each([
  ['puppet facts show', { 'a.json': kernel }],
  ['with a byte order mark', { 'A.json': `\uFEFF${JSON.stringify(kernel)}` }],
  ['facterdb', { '4.5/a.facts': kernel, 'README.md': '' }],
  ['puppet facts find', { 'x.json': { name: 'a', values: kernel, timestamp: 't' } }],
  [
    "the server's YAML",
    {
      'x.yaml':
        '--- !ruby/object:Puppet::Node::Facts\r\nname: a\r\nvalues:\r\n  kernel: Linux\r\ntimestamp: 2024-01-01 10:00:00.1 Z\r\n',
    },
  ],
  [
    "PuppetDB's export",
    { 'a-1f2e.json': { certname: 'a', environment: 'e', producer: 'p', values: { ...kernel, trusted: {} } } },
  ],
  ['its inventory', { 'x.json': [{ certname: 'a', facts: kernel, trusted: { certname: 'a' } }] }],
  ['its factsets', { 'x.json': [{ certname: 'a', facts: { href: '/', data: [row] } }] }],
  ['its facts', { 'x.json': [{ certname: 'a', environment: 'e', ...row }] }],
  ['the facts of one factset', { 'a.json': [row] }],
])('%s', (_, files) => {
  expect(nodesIn(files)).toEqual({ a: 'kernel' });
});

test('one file may hold many nodes', () => {
  const rows = ['a', 'b'].map((certname) => ({ certname, ...row }));
  expect(nodesIn({ 'all.json': rows }, '/facts/all.json')).toEqual({ a: 'kernel', b: 'kernel' });
});

test.each([
  ['debian-12.facts', '/facts', { fqdn: 'foo.example.com' }, 'debian-12'],
  ['web.json', '/facts', { networking: { fqdn: 'web.example.com' } }, 'web.example.com'],
  ['x.json', '/facts', { clientcert: 'web', fqdn: 'x.example.com' }, 'web'],
  ['facts.json', '/facts/facts.json', { fqdn: 'web.example.com' }, 'web.example.com'],
  ['a.example.com.json', '/facts/a.example.com.json', { fqdn: 'web.example.com' }, 'a.example.com'],
])('%s in %s with %j is for %s', (file, source, facts, name) => {
  expect(Object.keys(nodesIn({ [file]: facts }, source))).toEqual([name]);
});

test.each([
  [{ 'a.json': '' }, 'must be a YAML or JSON hash'],
  [{ 'a.json': '[]' }, 'holds no facts'],
  [{ 'a.yaml': 'os: [' }, 'a closing ] is missing'],
  [{ 'a.json': [{ certname: 'a', 'facts.os': {} }] }, 'all its `facts`'],
  [{ 'a.json': kernel, 'old/a.yaml': kernel }, 'the facts of a are also in a.json'],
  [{ 'a.txt': '' }, 'holds no .yaml, .json or .facts file'],
])('%j is refused', (files, message) => {
  expect(open(files).index().problems).toMatchObject([{ message: expect.stringContaining(message) }]);
});

test('any JSON gives facts or a problem', () => {
  const key = fc.constantFrom('name', 'certname', 'values', 'value', 'facts', 'data', 'trusted');
  fc.assert(
    fc.property(fc.anything({ key, maxDepth: 3 }), (data) => {
      const result = readFactSets('/a.json', JSON.stringify(data) ?? '');
      expect(Array.isArray(result) ? result.length : result.message.length).toBeGreaterThan(0);
    }),
    { seed: 1, numRuns: 300 },
  );
});

import { expect, test } from 'vitest';
import { diffAfter, diffOf, HIERA } from './test-support/compare.ts';

const siteOf = (content: string) => ({
  'hiera.yaml': HIERA,
  'data/common.yaml': '{}',
  'manifests/site.pp': `node 'w1.example.com' { include role::web }
node 'w2.example.com' { include role::web }
node 'db.example.com' { include role::db }
`,
  'site/role/manifests/web.pp': 'class role::web { include profile::motd }',
  'site/role/manifests/db.pp': "class role::db { package { 'db': } }",
  'site/profile/manifests/motd.pp': `class profile::motd ($extra = '') { file { '/etc/motd': content => "${content}" } }`,
});
const WEB = ['w1.example.com', 'w2.example.com'];
const ofNodes = ({ changes }) => changes.filter(({ nodes }) => nodes.length > 0);

test('equal changes are told once, for a whole role', () => {
  const diff = diffAfter(siteOf('old'), 'old', 'new');
  expect(diff.changes).toMatchObject([{ nodes: WEB, roles: ['role::web'] }]);
  expect(diff).toMatchObject({ groups: [{ nodes: WEB, isWholeRoles: true }], knownNodes: 3 });
});

test("so are those that differ by the node's own name, which then have no one value", () => {
  const [change, ...others] = ofNodes(diffAfter(siteOf('old ${trusted[certname]} ${trusted[hostname]}'), 'old', 'new'));
  expect(others).toEqual([]);
  expect(change.nodes).toEqual(WEB);
  expect(change.attributes[0].after).toEqual({ text: "'new ${trusted.certname} ${trusted.hostname}'" });
});

test('a name that all of them have is not their own', () => {
  const { changes } = diffAfter(siteOf('old w1.example.com'), 'old', 'new');
  expect(changes).toMatchObject([{ nodes: WEB, attributes: [{ after: { value: 'new w1.example.com' } }] }]);
});

test('texts that differ elsewhere keep their values, and read as one change', () => {
  const site = { ...siteOf('old\\n${extra}\\n'), 'data/nodes/w2.example.com.yaml': 'profile::motd::extra: hello' };
  const diff = diffAfter(site, 'old', 'new');
  expect(ofNodes(diff).map(({ attributes }) => attributes[0].after.value)).toEqual(['new\n\n', 'new\nhello\n']);
  expect(diff.groups).toMatchObject([{ nodes: WEB, changes: [{ attributes: [{ diff: ['-old', '+new'] }] }] }]);
});

test('nodes come and go', () => {
  expect(diffAfter(siteOf(''), 'w2.example', 'w3.example')).toMatchObject({
    changes: [],
    events: [
      { name: 'w3.example.com', status: 'new' },
      { name: 'w2.example.com', status: 'gone' },
    ],
  });
});

test('a host that gets data of its own is compared with what its regex gave it', () => {
  const site = { ...siteOf('${extra}'), 'manifests/site.pp': 'node /^w\\d/ { include role::web }' };
  const diff = diffOf(site, { 'data/nodes/w7.example.com.yaml': 'profile::motd::extra: hello' });
  expect(diff).toMatchObject({ changes: [{ nodes: ['w7.example.com'], certain: true }], events: [] });
});

test('so is one that is known by its short name, and the regex and the role then stand for the others', () => {
  const site = {
    ...siteOf('${extra}'),
    'hiera.yaml': HIERA.replace('trusted.certname', 'facts.networking.hostname'),
    'manifests/site.pp': 'node /^w\\d\\.example/ { include role::web }',
    'data/nodes/w7.yaml': 'profile::motd::extra: old',
  };
  expect(diffAfter(site, 'old', 'new').changes).toMatchObject([{ nodes: ['w7'], certain: true }]);
});

test.each([
  ['db1\\.example', []],
  ['\\.dmz\\.', ['other']],
])('beside the regex of its name, it is taken for /%s/ only if that is about a domain', (regex, others) => {
  const site = {
    'hiera.yaml': HIERA.replace('trusted.certname', 'facts.networking.hostname'),
    'manifests/site.pp': `node /${regex}/ { file { 'other': mode => lookup(mode) } }
node /w\\d\\./ { file { 'own': mode => lookup(mode) } }`,
    'data/common.yaml': "mode: '0644'",
  };
  const { changes } = diffOf(site, { 'data/nodes/w7.yaml': "mode: '0600'" });
  expect(changes.map(({ reference }) => reference).sort()).toEqual([...others, 'own'].map((it) => `File['${it}']`));
});

test('a node that comes to fail loses no resources, and is repaired by the way back', () => {
  const site = siteOf('');
  const broken = { 'site/role/manifests/db.pp': "class role::db { fail('no more') }" };
  const event = { name: 'db.example.com', certain: true, message: 'no more' };
  const ofDb = ({ changes, events }) => [changes, events.filter(({ kind }) => kind === 'node')];
  expect(ofDb(diffOf(site, broken))).toMatchObject([[], [{ ...event, status: 'failing' }]]);
  expect(ofDb(diffOf({ ...site, ...broken }, site))).toMatchObject([[], [{ ...event, status: 'repaired' }]]);
});

test('a failure for some facts says for which', () => {
  const { events } = diffAfter(siteOf(''), 'package {', "if $facts['os']['family'] == 'Suse' { fail('no') } package {");
  expect(events[0]).toMatchObject({ status: 'failing', certain: false, condition: "$facts['os']['family'] is 'Suse'" });
});

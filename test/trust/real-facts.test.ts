// A fault that a node's real facts prove is an error, and nothing else is.
import { expect, test } from 'vitest';
import { checkSite } from '../test-support/check-site.ts';
import { CASES, NODE, siteOf } from './real-facts.cases.ts';

const faultsOfNode = async (files) =>
  (await checkSite(files)).faults.filter(({ sightings = {} }) =>
    Object.values(sightings).flat().includes(`node ${NODE}`),
  );

test.each(CASES)('%s', async (code, rule, data) => {
  const faults = await faultsOfNode(siteOf(code, data));
  expect(faults.map((it) => `${it.severity} ${it.rule}`)).toEqual(rule ? [`error ${rule}`] : []);
});

test.each([
  ['nothing tells of an ENC', {}, [/^warning .*\(assuming enc\)/]],
  [
    'the ENC gives it',
    { 'pplint.yaml': 'facts: facts\nenc: enc\n', [`enc/${NODE}.yaml`]: 'parameters: { site: x }' },
    [],
  ],
  ['the ENC does not', { 'pplint.yaml': 'facts: facts\nenc: enc\n', [`enc/${NODE}.yaml`]: 'classes: []' }, [/^error/]],
  ['the settings list it', { 'pplint.yaml': 'facts: facts\ntop_scope_variables: [site]\n' }, []],
  ['another node has that fact', { 'facts/b.yaml': 'site: x' }, [/^error/]],
  ['a module defines that fact', { 'modules/tier/lib/facter/site.rb': 'Facter.add(:site) {}' }, [/^error/]],
  ['an unseen ENC gives the roles', { 'modules/role/manifests/a.pp': 'class role::a {}' }, []],
])('a variable that is not among the facts, where %s', async (_, more, expected) => {
  const faults = await faultsOfNode({ ...siteOf('notice($::site)'), 'pplint.yaml': 'facts: facts\n', ...more });
  expect(faults.map(({ severity, message }) => `${severity} ${message}`)).toEqual(
    expected.map((it) => expect.stringMatching(it)),
  );
});

test("PuppetDB's trusted facts choose the role", async () => {
  const inventory = [{ certname: NODE, facts: { kernel: 'Linux' }, trusted: { extensions: { pp_role: 'gone' } } }];
  const site = siteOf("include \"tier::${trusted['extensions']['pp_role']}\"");
  const faults = await faultsOfNode({ ...site, [`facts/${NODE}.json`]: JSON.stringify(inventory) });
  expect(faults).toMatchObject([{ severity: 'error', message: expect.stringContaining('tier::gone') }]);
});

test('a host that Hiera knows by its short name is evaluated once', async () => {
  const { coverage } = await checkSite({
    ...siteOf('notice(1)'),
    'hiera.yaml': "version: 5\nhierarchy: [{ name: a, path: 'nodes/%{facts.networking.hostname}.yaml' }]\n",
    'data/nodes/a.yaml': 'key: 1\n',
  });
  // The other is the default node.
  expect(coverage.nodes).toBe(2);
});

import { expect, onTestFinished, test } from 'vitest';
import { scratchFolders } from '../test-support/scratch.ts';
import { CHANGED, Client } from './test-support/client.ts';

const scratch = scratchFolders();
const SSH = 'site/profile/manifests/ssh.pp';
const SITE = {
  'environment.conf': 'modulepath = site\n',
  'hiera.yaml': 'version: 5\n',
  'data/common.yaml': 'profile::ssh::port: 2222\n',
  'manifests/site.pp': "node 'a.example.com' {\n  include profile::ssh\n  package { 'ssh': }\n}\n",
  [SSH]: "class profile::ssh (Integer $port = 22) {\n  package { 'ssh': tag => $port }\n}\n",
};

async function start(repo) {
  const client = await Client.start(repo);
  onTestFinished(() => client.stop());
  return client;
}

const allCodes = async (client) =>
  [...new Set(Object.values(await client.diagnostics()).flatMap((list) => list.map(({ code }) => code)))].sort();

test('the editor shows what the baseline does not accept, and follows its file', async () => {
  const repo = scratch({ ...SITE, 'pplint.yaml': 'baseline: old.json\n' });
  await repo.pplint('--write-baseline old.json');
  const client = await start(repo);
  client.type(SSH, `\n${SITE[SSH]}`);
  expect(await allCodes(client)).toEqual([]);
  client.type(SSH, SITE[SSH].replace('\n}', '\n  notice("a")\n}'));
  expect(await allCodes(client)).toEqual(['double_quoted_strings']);

  repo.write({ 'old.json': '{ "version": 1, "files": {} }\n' });
  client.watched(CHANGED, 'old.json');
  expect(await allCodes(client)).toEqual(['documentation', 'double_quoted_strings', 'duplicate_declaration']);
});

test('typing another name for a parameter shows the key that is left behind', async () => {
  const client = await start(scratch(SITE));
  client.type(SSH, SITE[SSH].replaceAll('port', 'listen'));
  expect(await client.codes('data/common.yaml')).toEqual(['unknown_hiera_parameter']);
});

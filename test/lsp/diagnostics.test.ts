import { rmSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { SITE } from '../../packages/ide/src/test-support/site.ts';
import { scratchFolders } from '../test-support/scratch.ts';
import { CHANGED, Client, CREATED, DELETED } from './test-support/client.ts';

const scratch = scratchFolders();
const ERROR = 1;
const SERVER = 'site/web/manifests/server.pp';
const PROFILE = 'site/profile/manifests/web.pp';
const ROLE = 'site/role/manifests/web.pp';
const WITH_DUPLICATE = SITE[PROFILE].replace('  notice(', "  service { 'httpd': }\n  notice(");

const CUSTOM_RULE = {
  'pplint.yaml': 'custom_rules: [rules]\n',
  'rules/no-notice.ts': `import { defineRule, type Call } from 'pplint';
console.log('this must not reach the protocol');
export default defineRule({
  name: 'no_notice', summary: '', why: '', bad: '', good: '',
  create: ({ report }) => ({
    Call(node: Call) {
      if (node.callee.type === 'Name' && node.callee.value === 'notice') report({ at: node.callee, message: 'no notices' });
    },
  }),
});`,
};

const clients: Client[] = [];
afterAll(() => Promise.all(clients.map((client) => client.stop())));

async function start(files, params?) {
  const client = await Client.start(scratch(files), params);
  clients.push(client);
  return client;
}

test.concurrent('unsaved text reaches catalogs and callers, open or closed', async () => {
  const client = await start(SITE);
  client.type(PROFILE, WITH_DUPLICATE);
  const duplicate = (await client.diagnostics())[PROFILE].find(({ code }) => code === 'duplicate_declaration');
  expect(client.show({ uri: client.uri(PROFILE), range: duplicate.range })).toBe(`${PROFILE}: 'httpd'`);
  expect(client.show(duplicate.relatedInformation[0].location)).toBe(`${SERVER}: $daemon`);

  client.type(PROFILE);
  expect(await client.codes(PROFILE, ERROR)).toEqual([]);
  client.type(SERVER, SITE[SERVER].replaceAll('mode', 'care'));
  expect(await client.codes(PROFILE, ERROR)).toEqual(['unknown_parameter']);
  client.close(PROFILE);
  expect(await client.codes(PROFILE, ERROR)).toEqual(['unknown_parameter']);
  client.close(SERVER);
  expect(await client.codes(PROFILE, ERROR)).toEqual([]);
});

test.concurrent.each([true, false])(
  'a client that could pull is sent the findings, refresh or not: %s',
  async (refreshSupport) => {
    const capabilities = { textDocument: { diagnostic: {} }, workspace: { diagnostics: { refreshSupport } } };
    const client = await start(SITE, { capabilities });
    client.type(PROFILE, WITH_DUPLICATE);
    expect(await client.codes(PROFILE, ERROR)).toEqual(['duplicate_declaration']);
    expect(client.capabilities.diagnosticProvider).toBeUndefined();
  },
);

test.concurrent('files that come and go on disk count', async () => {
  const client = await start({ ...SITE, 'site/profile/manifests/init.pp': 'class profile {}\n' });
  expect(await client.codes(ROLE, ERROR)).toEqual([]);
  expect(client.sent('client/registerCapability')[0].registrations[0].method).toBe('workspace/didChangeWatchedFiles');

  rmSync(client.folder.at(PROFILE));
  client.watched(DELETED, PROFILE);
  expect(await client.codes(ROLE, ERROR)).toEqual(['unknown_class']);

  // As r10k would. An installed module is not the user's to tidy.
  const installed = 'modules/absent/manifests/init.pp';
  client.folder.write({
    [PROFILE]: "class profile::web { class { 'absent': b => 1 } }\n",
    [installed]: 'class absent ($a = "a") {}',
  });
  client.watched(CREATED, PROFILE, 'modules/absent');
  client.type(installed);
  expect(await client.codes(PROFILE, ERROR)).toEqual(['unknown_parameter']);
  expect([await client.codes(ROLE, ERROR), await client.codes(installed)]).toEqual([[], []]);
});

test.concurrent('follows pplint.yaml and the settings of the editor', async () => {
  const client = await start({ ...SITE, 'elsewhere/profile/manifests/init.pp': 'class profile {}\n' });
  client.type(ROLE, 'class role::web {\n  include "profile::web"\n}\n');
  expect(await client.codes(ROLE)).toContain('double_quoted_strings');

  client.folder.write({ 'pplint.yaml': 'rules:\n  double_quoted_strings: off\n' });
  client.watched(CREATED, 'pplint.yaml');
  expect(await client.codes(ROLE)).not.toContain('double_quoted_strings');

  client.settings = { modulepath: ['elsewhere', 'site'], checkClosedFiles: false };
  client.notify('workspace/didChangeConfiguration', { settings: null });
  expect(await client.codes(ROLE, ERROR)).toEqual(['unknown_class']);
  expect(Object.keys(await client.diagnostics())).toEqual([ROLE]);

  client.folder.write({ 'pplint.yaml': 'rulez: 1\n' });
  client.watched(CHANGED, 'pplint.yaml');
  expect((await client.diagnostics())[ROLE].map(({ message }) => message)).toEqual([expect.stringContaining('rulez')]);
  expect(await client.askAt('hover', ROLE, 'inc‸lude a')).not.toBeNull();
});

test.concurrent("follows a node's real facts", async () => {
  const main = 'manifests/site.pp';
  const client = await start({ [main]: 'notice($::osfamily)\n', 'facts/a.yaml': 'kernel: Linux\n' });
  expect(await client.codes(main, ERROR)).toEqual([]);

  client.settings = { facts: 'facts' };
  client.notify('workspace/didChangeConfiguration', { settings: null });
  expect(await client.codes(main, ERROR)).toEqual(['unknown_variable']);

  client.folder.write({ 'facts/a.yaml': 'osfamily: Debian\n' });
  client.watched(CHANGED, 'facts/a.yaml');
  expect(await client.codes(main, ERROR)).toEqual([]);
});

test.concurrent.each([true, false])('a custom rule in TypeScript runs only if trusted: %s', async (trusted) => {
  const client = await start({ ...SITE, ...CUSTOM_RULE }, { initializationOptions: { trusted } });
  client.type(ROLE, "notice('a')\n");
  for (const name of [ROLE, PROFILE]) expect((await client.codes(name)).includes('no_notice')).toBe(trusted);
});

test.concurrent('serves a lone file and a new one, then folders as they come and go', async () => {
  const files = {
    'lone.pp': "define here ($a) {}\nhere { 'x': a => 1 }\n= =",
    'one/manifests/site.pp': '= =',
    'two/manifests/site.pp': '= =',
  };
  const client = await start(files, { workspaceFolders: null });
  client.type('lone.pp');
  client.type('untitled:Untitled-1', '= =');
  expect(Object.keys(await client.diagnostics()).sort()).toEqual(['lone.pp', 'untitled:Untitled-1']);
  const [found] = await client.ask('definition', 'lone.pp', { position: { line: 1, character: 1 } });
  expect(client.show(found)).toBe('lone.pp: here');
  client.close('lone.pp');
  client.close('untitled:Untitled-1');

  const [one, two] = ['one', 'two'].map((name) => ({ uri: client.uri(name), name }));
  client.notify('workspace/didChangeWorkspaceFolders', { event: { added: [one, two], removed: [] } });
  expect(Object.keys(await client.diagnostics())).toEqual(['one/manifests/site.pp', 'two/manifests/site.pp']);
  client.notify('workspace/didChangeWorkspaceFolders', { event: { added: [], removed: [one] } });
  expect(Object.keys(await client.diagnostics())).toEqual(['two/manifests/site.pp']);
});

test.concurrent('a long check reports its progress', async () => {
  const slow = `export default { name: 'slow', create() { Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 450); } };`;
  const client = await start({
    'pplint.yaml': 'custom_rules: [slow.mjs]\n',
    'slow.mjs': slow,
    'manifests/site.pp': '',
  });
  const kinds = [];
  const ended = new Promise((resolve) =>
    client.connection.onUnhandledProgress(({ value }) => kinds.push(value.kind) && value.kind === 'end' && resolve()),
  );
  await ended;
  expect([...new Set(kinds)]).toEqual(['begin', 'report', 'end']);
});

// The steps of editors/test/everyday.test.ts and their relatives, as the server sees them.
import { renameSync, rmSync, symlinkSync } from 'node:fs';
import { afterAll, expect, test, vi } from 'vitest';
import { SITE } from '../../packages/ide/src/test-support/site.ts';
import { type Folder, scratchFolders } from '../test-support/scratch.ts';
import { CHANGED, Client, CREATED, DELETED } from './test-support/client.ts';

const scratch = scratchFolders();
const [ERROR, WARNING, HINT] = [1, 2, 4];
const SERVER = 'site/web/manifests/server.pp';
const PROFILE = 'site/profile/manifests/web.pp';
const ROLE = 'site/role/manifests/web.pp';
const UNTIDY = 'site/profile/manifests/untidy.pp';
/** It is evaluated before the class that has this service too. */
const WITH_DUPLICATE = SITE[ROLE].replace('  include', "  service { 'httpd': }\n  include");

const clients: Client[] = [];
afterAll(() => Promise.all(clients.map((client) => client.stop())));

async function start(folder: Folder) {
  const client = await Client.start(folder);
  clients.push(client);
  await client.diagnostics();
  return client;
}

/** For changes of which the client says nothing. */
const soon = (check: () => Promise<void>) => vi.waitFor(check, { timeout: 30_000, interval: 100 });

test.concurrent('the save that follows a rename, or its undoing, neither formats nor fixes', async () => {
  const before = 'notice( $web::server::port,"a" )\n';
  const client = await start(scratch({ ...SITE, [UNTIDY]: before }));
  const position = { line: 0, character: 24 };
  const { documentChanges } = await client.ask('rename', UNTIDY, { position, newName: 'listen' });
  const after = client.edited(UNTIDY, documentChanges.find((one) => one.textDocument.uri === client.uri(UNTIDY)).edits);
  expect(after).toBe(before.replace('port', 'listen'));

  const format = () => client.ask('formatting', UNTIDY, { options: {} });
  const context = { diagnostics: [], only: ['source.fixAll'], triggerKind: 2 };
  const fix = () => client.ask('codeAction', UNTIDY, { range: { start: position, end: position }, context });
  for (const text of [after, before]) {
    client.type(UNTIDY, text);
    expect([await fix(), await format()]).toEqual([[], []]);
    expect(await format()).not.toEqual([]);
    client.folder.write({ [UNTIDY]: text });
    expect(await fix()).toHaveLength(1);
  }
});

test.concurrent('opening and closing a file never takes its findings away', async () => {
  const client = await start(scratch({ ...SITE, [ROLE]: WITH_DUPLICATE }));
  const earlier = client.sent('textDocument/publishDiagnostics').length;
  client.type(SERVER);
  await client.diagnostics();
  client.close(SERVER);
  await client.diagnostics();
  const shown = client.sent('textDocument/publishDiagnostics').slice(earlier);
  expect(shown.length).toBeGreaterThan(0);
  for (const { diagnostics } of shown) expect(diagnostics.map(({ code }) => code)).toContain('duplicate_declaration');
});

test.concurrent('a mistake in pplint.yaml is marked where it is, each time', async () => {
  const client = await start(scratch(SITE));
  const marksOf = async (text: string) => {
    client.folder.write({ 'pplint.yaml': text });
    client.type('pplint.yaml');
    client.watched(CREATED, 'pplint.yaml');
    const found = (await client.diagnostics())['pplint.yaml'] ?? [];
    return found.map(({ range, message }) => [client.document('pplint.yaml').getText(range), message]);
  };
  const misspelt = ['documentaton', expect.stringMatching(/^unknown rule .* 'documentation'/)];
  for (let time = 0; time < 2; time++) {
    expect(await marksOf('rules:\n  documentaton: off\n')).toEqual([misspelt]);
    expect(Object.keys(await client.diagnostics())).toEqual(['pplint.yaml']);
    expect(await marksOf('rules:\n  documentation: off\n')).toEqual([]);
  }
  expect(await marksOf('presets: [a, b]\n')).toHaveLength(2);
  expect(await marksOf('rules: [\n')).toEqual([['', expect.stringContaining('not valid YAML')]]);
  expect(await marksOf('enc: nowhere\n')).toEqual([['', expect.stringContaining('nowhere does not exist')]]);
  expect(client.sent('window/showMessage')).toEqual([]);
});

test.concurrent('a failure that comes back is told again', async () => {
  const client = await start(scratch(SITE));
  for (const facts of ['nowhere', '', 'nowhere']) {
    client.settings = { facts };
    client.notify('workspace/didChangeConfiguration', { settings: null });
    await client.diagnostics();
  }
  expect(client.sent('window/showMessage')).toHaveLength(2);
});

test.concurrent('the document of a deleted file counts only while it has an edit', async () => {
  const client = await start(scratch({ ...SITE, 'site/profile/manifests/init.pp': 'class profile {}\n' }));
  client.type(PROFILE);
  await client.diagnostics();
  rmSync(client.folder.at(PROFILE));
  client.watched(DELETED, PROFILE);
  expect(await client.codes(ROLE, ERROR)).toEqual(['unknown_class']);
  client.type(PROFILE, `${SITE[PROFILE]}\n`);
  expect(await client.codes(ROLE, ERROR)).toEqual([]);
  client.type(PROFILE, SITE[PROFILE]);
  expect(await client.codes(ROLE, ERROR)).toEqual(['unknown_class']);

  client.folder.write({ [PROFILE]: SITE[PROFILE] });
  client.watched(CREATED, PROFILE);
  expect(await client.codes(ROLE, ERROR)).toEqual([]);
});

test.runIf(process.platform === 'linux')('folders that are made, or made again, are watched', async () => {
  const client = await start(scratch(SITE));
  const [init, out] = ['site/mail/manifests/init.pp', 'site/mail/manifests/relay/out.pp'];
  for (let time = 0; time < 2; time++) {
    rmSync(client.folder.at('site/mail'), { recursive: true, force: true });
    client.folder.write({ 'site/mail/manifests/relay/in.pp': '', [init]: 'class mail { include mail::relay::out }\n' });
    await soon(async () => expect(await client.codes(init, ERROR)).toEqual(['unknown_class']));
    client.folder.write({ [out]: 'class mail::relay::out {}\n' });
    await soon(async () => expect(await client.codes(init, ERROR)).toEqual([]));
  }
});

test.concurrent('a linked module is watched where it lies', async () => {
  const init = 'manifests/init.pp';
  const linked = scratch({ 'metadata.json': '{ "name": "acme-clock" }', [init]: 'class clock {}\n' });
  const folder = scratch({ ...SITE, [ROLE]: "class role::web {\n  class { 'clock': zone => 1 }\n}\n" });
  symlinkSync(linked.path, folder.at('modules/clock'));
  const client = await start(folder);
  expect(await client.codes(ROLE, ERROR)).toEqual(['unknown_parameter']);
  linked.write({ [init]: 'class clock ($zone) {}\n' });
  await soon(async () => expect(await client.codes(ROLE, ERROR)).toEqual([]));
  // As an editor saves, by way of another file.
  linked.write({ 'manifests/.new': 'class clock {}\n' });
  renameSync(linked.at('manifests/.new'), linked.at(init));
  await soon(async () => expect(await client.codes(ROLE, ERROR)).toEqual(['unknown_parameter']));
});

test.concurrent('a duplicate is marked where it is typed, and once saved is listed as the check lists it', async () => {
  const client = await start(scratch(SITE));
  client.type(ROLE, WITH_DUPLICATE);
  const [typed] = (await client.diagnostics())[ROLE];
  expect([typed.severity, client.show({ uri: client.uri(ROLE), range: typed.range })]).toEqual([
    ERROR,
    `${ROLE}: 'httpd'`,
  ]);
  expect(client.show(typed.relatedInformation[0].location)).toBe(`${SERVER}: $daemon`);

  client.folder.write({ [ROLE]: WITH_DUPLICATE });
  client.watched(CHANGED, ROLE);
  expect([await client.codes(ROLE, ERROR), await client.codes(ROLE, HINT)]).toEqual([[], ['duplicate_declaration']]);
  expect(await client.codes(SERVER, ERROR)).toEqual(['duplicate_declaration']);

  client.settings = { checkClosedFiles: false };
  client.notify('workspace/didChangeConfiguration', { settings: null });
  expect(await client.codes(ROLE, ERROR)).toEqual(['duplicate_declaration']);

  client.type(SERVER, SITE[SERVER].replace('{ $daemon:', '{ $daemon: # lint:ignore:duplicate_declaration'));
  expect(await client.codes(ROLE)).toEqual([]);
});

test.concurrent('an example has the warnings that the check gives it, closed or open', async () => {
  const example = 'site/web/examples/init.pp';
  const client = await start(scratch({ ...SITE, [example]: "class { 'web::server': colour => 1 }\n" }));
  expect(await client.codes(example, WARNING)).toEqual(['unknown_parameter']);
  client.type(example);
  expect(await client.codes(example, WARNING)).toEqual(['unknown_parameter']);
});

test.concurrent('a class in an untitled document is not in the wrong file', async () => {
  const client = await start(scratch(SITE));
  client.type('untitled:Untitled-1', '# @summary A\nclass a {\n  notice("b")\n}\n');
  expect(await client.codes('untitled:Untitled-1')).toEqual(['double_quoted_strings']);
});

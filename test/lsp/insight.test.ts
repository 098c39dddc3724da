import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { CancellationTokenSource } from 'vscode-languageserver/node';
import { SITE } from '../../packages/ide/src/test-support/site.ts';
import { scratchFolders } from '../test-support/scratch.ts';
import { Client } from './test-support/client.ts';

const SERVER = 'site/web/manifests/server.pp';
const BANNER = 'site/web/templates/banner.erb';
const PATIENCE = { timeout: 50_000 };

const scratch = scratchFolders();
const capabilities = {
  window: { showDocument: { support: true } },
  workspace: { codeLens: { refreshSupport: true } },
};
let client: Client;
beforeAll(async () => void (client = await Client.start(scratch(SITE), { capabilities })));
afterAll(() => client.stop());

const execute = ({ command, arguments: given }) =>
  client.request('workspace/executeCommand', { command, arguments: given });
const lastShown = () => readFileSync(fileURLToPath(client.sent('window/showDocument').at(-1).uri), 'utf8');

test('a hover has the values, also of unsaved data, and stores none', async () => {
  client.type(SERVER);
  const position = { line: 5, character: 26 };
  const hovered = async () => (await client.ask('hover', SERVER, { position })).contents.value;
  await expect
    .poll(hovered, PATIENCE)
    .toMatch(/Where it listens[^]*`81`\n.*`a`: from Hiera at \[data\/nodes\/a\.yaml:1\][^]*Set in Hiera/);
  client.type('data/nodes/a.yaml', '\nweb::server::port: 4711\n');
  await expect.poll(hovered, PATIENCE).toMatch(/`4711`\n.*a\.yaml:2\]/);
  client.close('data/nodes/a.yaml');
  const cache = `${client.folder.path}.home`;
  expect(existsSync(cache) ? readdirSync(cache) : []).toEqual([]);
});

test('a lens counts the nodes, lists them, and follows an edit', async () => {
  await client.diagnostics();
  const [{ range, command }] = await client.ask('codeLens', SERVER);
  expect([range.start.line, command.title]).toEqual([4, '1 node']);
  await execute(command);
  expect(lastShown()).toBe('a (node) manifests/site.pp:2\n');

  const refreshes = client.sent('workspace/codeLens/refresh').length;
  client.type('manifests/site.pp', `${SITE['manifests/site.pp']}node 'b' { include web::server }\n`);
  await client.diagnostics();
  expect(client.sent('workspace/codeLens/refresh')).toHaveLength(refreshes + 1);
  expect((await client.ask('codeLens', SERVER))[0].command.title).toBe('2 nodes');
});

test('any client can render an unsaved template, by a code action or the bare command', async () => {
  const actions = await client.askAt('codeAction', BANNER, '‸Port <%= @port + 1 %>\n', {
    context: { diagnostics: [] },
  });
  expect(await execute(actions.at(-1))).toEqual({ text: 'Port 82\n' });
  expect(
    client
      .sent('window/showMessageRequest')
      .at(-1)
      .actions.map(({ title }) => title),
  ).toEqual(['a', 'b']);
  expect(lastShown()).toBe('Port 82\n');
  client.choice = undefined;
  expect(await execute({ command: 'pplint.renderTemplate', arguments: undefined })).toBeNull();
  expect(await client.request('pplint/render', { uri: client.uri(BANNER), node: 'b' })).toEqual({
    text: 'Port 8081\n',
  });
});

test('a request can be refused or cancelled', async () => {
  await expect(client.request('pplint/render', { uri: client.uri(SERVER), node: 'a' })).rejects.toThrow(
    'not a template',
  );
  const source = new CancellationTokenSource();
  client.type(BANNER, 'again');
  const answer = client.connection.sendRequest('pplint/render', { uri: client.uri(BANNER), node: 'a' }, source.token);
  source.cancel();
  await expect(answer).rejects.toMatchObject({ code: -32800 });
});

test('what was written for the editor to show goes when the server does', async () => {
  const other = await Client.start(scratch(SITE), { capabilities });
  const params = { command: 'pplint.renderTemplate', arguments: [other.uri(BANNER), 'a'] };
  await other.request('workspace/executeCommand', params);
  const path = fileURLToPath(other.sent('window/showDocument')[0].uri);
  expect(readFileSync(path, 'utf8')).toBe('On port 81\n');
  await other.stop();
  expect(existsSync(path)).toBe(false);
});

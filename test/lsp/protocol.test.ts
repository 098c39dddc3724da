import { expect, onTestFinished, test } from 'vitest';
import { ErrorCodes } from 'vscode-languageserver';
import { SITE } from '../../packages/ide/src/test-support/site.ts';
import { scratchFolders } from '../test-support/scratch.ts';
import { Client } from './test-support/client.ts';

const folder = scratchFolders()(SITE);
const NEW = 'site/web/manifests/new.pp';

async function start(params) {
  const client = await Client.start(folder, params);
  onTestFinished(async () => void (await client.stop()));
  return client;
}

test('requests are refused before initialize and after shutdown', async () => {
  const client = new Client(folder);
  const hover = () => client.askAt('hover', NEW, 'inc‸lude a');
  await expect(hover()).rejects.toMatchObject({ code: ErrorCodes.ServerNotInitialized });
  client.texts.clear();
  await client.request('initialize', { capabilities: {} });
  expect(await hover()).not.toBeNull();
  await client.request('shutdown', {});
  await expect(hover()).rejects.toMatchObject({ code: ErrorCodes.InvalidRequest });
  expect(await client.exit()).toBe(0);
});

test('a client that shows only plain text gets no Markdown', async () => {
  const documentationFormat = ['plaintext'];
  const textDocument = {
    hover: { contentFormat: documentationFormat },
    completion: { completionItem: { documentationFormat } },
    signatureHelp: { signatureInformation: { documentationFormat } },
  };
  const client = await start({ capabilities: { textDocument } });
  const { contents } = await client.askAt('hover', NEW, "class { 'web::server': po‸rt => 1 }");
  expect(contents).toEqual({ kind: 'plaintext', value: expect.stringMatching(/^Web::Port \$port = 80\n[^`*\\]+$/) });
  const { items } = await client.askAt('completion', NEW, 'web::vh‸');
  expect((await client.request('completionItem/resolve', items[0])).documentation.kind).toBe('plaintext');
  const { signatures } = await client.askAt('signatureHelp', NEW, 'web::double(‸');
  expect(signatures[0].documentation.kind).toBe('plaintext');
});

test('a client without code action literals gets commands, and then the edit', async () => {
  const client = await start({ capabilities: { workspace: { applyEdit: true } } });
  const [fix] = await client.askAt('codeAction', NEW, 'include web::ser‸vre\n', { context: { diagnostics: [] } });
  expect(client.capabilities.executeCommandProvider.commands).toContain(fix.command);
  await client.request('workspace/executeCommand', fix);
  const [{ edit }] = client.sent('workspace/applyEdit');
  expect(client.edited(NEW, edit.changes[client.uri(NEW)])).toBe('include web::server\n');
});

test('a completion opens the next list only by a command that the client has named', async () => {
  const commandOf = async (client: Client) =>
    (await client.askAt('completion', NEW, 'inclu‸')).items[0].command?.command;
  expect(await commandOf(await start({ initializationOptions: { suggestCommand: 'more' } }))).toBe('more');
  expect(await commandOf(await start({}))).toBeUndefined();
});

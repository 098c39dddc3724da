import { afterAll, beforeAll, expect, test } from 'vitest';
import { CancellationTokenSource, LSPErrorCodes } from 'vscode-languageserver';
import { SITE } from '../../packages/ide/src/test-support/site.ts';
import { scratchFolders } from '../test-support/scratch.ts';
import { Client } from './test-support/client.ts';

const NEW = 'site/web/manifests/new one.pp';
const SERVER = 'site/web/manifests/server.pp';
const PROFILE = 'site/profile/manifests/web.pp';
const folder = scratchFolders()({ ...SITE, 'data/nodes/a.yaml': '\uFEFFweb::server::port: 81\r\n' });

let client: Client;
beforeAll(async () => void (client = await Client.start(folder)));
afterAll(async () => expect(await client.stop()).toBe(0));

test('definition counts UTF-16 units, and CRLF as one line break', async () => {
  const found = await client.askAt('definition', NEW, "# a\r\n$z = 1\r\nnotice('😀😀') $a = 1\r\nnotice('😀', $‸a)");
  expect(found).toEqual([
    { uri: client.uri(NEW), range: { start: { line: 2, character: 15 }, end: { line: 2, character: 17 } } },
  ]);
});

test('definition leads into a file that is not open', async () => {
  const found = await client.askAt('definition', NEW, 'include web::ser‸ver');
  expect(found.map((location) => client.show(location))).toEqual([`${SERVER}: web::server`]);
});

test('hover', async () => {
  const { contents, range } = await client.askAt('hover', NEW, "class { 'web::server': po‸rt => 1 }");
  expect(contents.value).toMatch(/Where it listens[^]*data\/common.yaml: 8080/);
  expect(client.document(NEW).getText(range)).toBe('port');
});

test('references, with and without the declaration', async () => {
  const find = async (includeDeclaration) =>
    (await client.askAt('references', NEW, 'web::dou‸ble(1)', { context: { includeDeclaration } })).map(({ uri }) =>
      client.nameOf(uri),
    );
  expect(await find(false)).toEqual([PROFILE, NEW]);
  expect(await find(true)).toEqual([PROFILE, NEW, 'site/web/functions/double.pp']);
});

test('highlights', async () => {
  expect((await client.askAt('documentHighlight', NEW, '$a = 1\nnotice($‸a)')).map(({ kind }) => kind)).toEqual([3, 2]);
});

test('completion gives an edit, and documentation on demand', async () => {
  const { items } = await client.askAt('completion', NEW, 'web::vh‸');
  expect(client.edited(NEW, [items[0].textEdit])).toBe("web::vhost { '$1':\n\t$0\n}");
  expect((await client.request('completionItem/resolve', items[0])).documentation.value).toContain('One site');
});

test('the colon after a title opens no list', async () => {
  const context = { triggerKind: 2, triggerCharacter: ':' };
  expect(await client.askAt('completion', NEW, "file { 'a':‸ }", { context })).toBeNull();
  expect((await client.askAt('completion', NEW, 'include web::‸', { context })).items[0].label).toBe('web::server');
});

test('Hiera data has completion and definitions', async () => {
  const name = 'data/nodes/b.yaml';
  expect((await client.askAt('completion', name, 'web::server::m‸')).items[0].label).toBe('web::server::mode');
  expect(client.show((await client.askAt('definition', name, 'web::server::m‸ode: fast'))[0])).toBe(`${SERVER}: $mode`);
  client.close(name);
});

test('signature help', async () => {
  const { signatures, activeParameter } = await client.askAt('signatureHelp', NEW, 'web::double(1, ‸');
  expect(signatures[0].parameters[activeParameter].label).toBe('Integer $times = 1');
});

test('renaming a class edits its users, then moves its file', async () => {
  const marked = 'include web::ser‸ver';
  expect(client.show({ uri: client.uri(NEW), range: await client.askAt('prepareRename', NEW, marked) })).toBe(
    `${NEW}: web::server`,
  );
  const { documentChanges } = await client.askAt('rename', NEW, marked, { newName: 'web::daemon' });
  const editsOf = (name) => documentChanges.find(({ textDocument }) => textDocument?.uri === client.uri(name)).edits;
  expect(documentChanges.at(-1)).toEqual({
    kind: 'rename',
    oldUri: client.uri(SERVER),
    newUri: client.uri('site/web/manifests/daemon.pp'),
  });
  expect(client.edited(PROFILE, editsOf(PROFILE))).toBe(SITE[PROFILE].replaceAll('web::server', 'web::daemon'));
  // An editor does not count the byte order mark.
  expect(editsOf('data/nodes/a.yaml')[0].range).toEqual({
    start: { line: 0, character: 0 },
    end: { line: 0, character: 11 },
  });
});

test('a rename says where the old name may live on, or why it is refused', async () => {
  await client.askAt('rename', NEW, "$web::server::po‸rt\n$a = 'web::server::port'", { newName: 'listen_port' });
  expect(client.sent('window/showMessage').at(-1).message).toContain(`${NEW}:2 (a string)`);
  await expect(client.askAt('rename', NEW, '$web::server::po‸rt', { newName: 'mode' })).rejects.toThrow(
    'already means',
  );
});

test('code actions fix, create and ignore', async () => {
  const actions = await client.askAt('codeAction', NEW, 'include web::ser‸vre\n', {
    context: { diagnostics: [], only: ['quickfix'] },
  });
  const [suggestion, create, ignore] = actions.map(({ edit }) => edit.documentChanges);
  expect(actions[0].diagnostics[0].code).toBe('unknown_class');
  expect(client.edited(NEW, suggestion[0].edits)).toBe('include web::server\n');
  expect(create).toMatchObject([
    { kind: 'create', uri: client.uri('site/web/manifests/servre.pp') },
    { edits: [{ newText: 'class web::servre {\n}\n' }] },
  ]);
  expect(client.edited(NEW, ignore[0].edits)).toBe('include web::servre # lint:ignore:unknown_class\n');
});

test('fix all', async () => {
  const actions = await client.askAt('codeAction', NEW, '‸notice("a", "b")\n', {
    context: { diagnostics: [], only: ['source.fixAll'] },
  });
  expect(actions.map(({ edit }) => client.edited(NEW, edit.documentChanges[0].edits))).toEqual(["notice('a', 'b')\n"]);
});

test('formatting of a document and of a range', async () => {
  const options = { tabSize: 8, insertSpaces: false };
  const text = "if $a{\r\nnotice('😀',1)\r\n}\r\n$b=‸2\r\n";
  expect(client.edited(NEW, await client.askAt('formatting', NEW, text, { options }))).toBe(
    "if $a {\r\n  notice('😀', 1)\r\n}\r\n$b = 2\r\n",
  );
  const edits = await client.askAt('rangeFormatting', NEW, text, { options });
  expect(client.edited(NEW, edits)).toBe("if $a{\r\nnotice('😀',1)\r\n}\r\n$b = 2\r\n");
});

test('symbols of a document and of the workspace', async () => {
  const [{ name, children }] = await client.ask('documentSymbol', PROFILE);
  expect([name, ...children.map((child) => child.name)]).toEqual([
    'profile::web',
    "class 'web::server'",
    "web::vhost 'shop'",
  ]);
  const found = await client.request('workspace/symbol', { query: 'vhost' });
  expect(found.map(({ location }) => client.show(location))).toEqual(['site/web/manifests/vhost.pp: web::vhost']);
});

test('folding', async () => {
  expect(await client.askAt('foldingRange', NEW, '‸# a\n# b\nif $a {\n  1\n}\n')).toEqual([
    { startLine: 0, endLine: 1, kind: 'comment' },
    { startLine: 2, endLine: 3 },
  ]);
});

test('semantic tokens', async () => {
  const { data } = await client.askAt('semanticTokens/full', NEW, "‸notice('😀', $a)");
  const type = (name) => client.capabilities.semanticTokensProvider.legend.tokenTypes.indexOf(name);
  expect(data).toEqual([0, 0, 6, type('function'), 0b10, 0, 13, 2, type('variable'), 0]);
});

test('the call hierarchy', async () => {
  const [item] = await client.askAt('prepareCallHierarchy', NEW, "Class['profile::w‸eb']");
  expect((await client.request('callHierarchy/incomingCalls', { item })).map(({ from }) => from.name)).toEqual([
    'role::web',
  ]);
  expect((await client.request('callHierarchy/outgoingCalls', { item })).map(({ to }) => to.name)).toContain(
    'web::server',
  );
});

test('the project of a file', async () => {
  expect(await client.request('pplint/project', { uri: client.uri(SERVER) })).toEqual({
    root: folder.path,
    modulepath: [folder.at('site'), folder.at('modules')],
    installable: ['absent'],
  });
});

test('a cancelled request is not answered', async () => {
  const source = new CancellationTokenSource();
  const params = { textDocument: { uri: client.uri(SERVER) } };
  // The change keeps the request waiting until its cancellation has arrived too.
  client.notify('workspace/didChangeConfiguration', { settings: null });
  const answer = client.connection.sendRequest('textDocument/documentSymbol', params, source.token);
  source.cancel();
  await expect(answer).rejects.toMatchObject({ code: LSPErrorCodes.RequestCancelled });
});

test('bad requests and notifications leave the server running', async () => {
  await expect(client.ask('hover', SERVER)).rejects.toThrow();
  await expect(client.request('textDocument/definition', {})).rejects.toThrow();
  await expect(client.request('no/such/method', {})).rejects.toThrow();
  client.notify('textDocument/didChange', { textDocument: { uri: client.uri('never/opened.pp') }, contentChanges: [] });
  client.notify('textDocument/didOpen', {});
  expect(await client.ask('hover', 'no/such/file.pp', { position: { line: 9, character: 9 } })).toBeNull();
  expect(await client.askAt('hover', NEW, 'inc‸lude a')).not.toBeNull();
});

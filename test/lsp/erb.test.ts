// ERB and Ruby in the editor, in files as Windows saves them and with text beyond ASCII.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { scratchFolders } from '../test-support/scratch.ts';
import { Client } from './test-support/client.ts';

const INIT = 'modules/app/manifests/init.pp';
const ERB = 'modules/app/templates/app.conf.erb';
const FUNCTION = 'modules/app/lib/puppet/functions/app/twice.rb';
const crlf = (text) => text.replaceAll('\n', '\r\n');
const FILES = {
  'manifests/site.pp': 'node default {\n  include app\n}\n',
  [INIT]: crlf(`# @summary Größe 😀
# @param size How large it is
class app (Integer $size = app::twice(1)) {
  file { '/etc/app.conf':
    content => template('app/app.conf.erb'),
  }
}
`),
  [ERB]: `\uFEFF${crlf(`# é😀 <%= @size %>\n<% if @size > 1 -%>\n😀 <%= "ü#{scope['app::size']}" %>\n<% end -%>\n`)}`,
  [FUNCTION]: crlf(
    "# é😀\nPuppet::Functions.create_function(:'app::twice') do\n  def twice(a)\n    a * 2\n  end\nend\n",
  ),
};
/** As an editor shows it, without the byte order mark. */
const TEXT = FILES[ERB].slice(1);
const folder = scratchFolders()(FILES);
const ERROR = 1;

let client: Client;
beforeAll(async () => void (client = await Client.start(folder)));
afterAll(async () => expect(await client.stop()).toBe(0));

const at = (line, character, length) => ({ start: { line, character }, end: { line, character: character + length } });

test('references and a rename reach a template that is not open', async () => {
  const marked = FILES[INIT].replace('$size', '$si‸ze');
  const found = await client.askAt('references', INIT, marked, { context: { includeDeclaration: false } });
  const ranges = [at(0, 11, 4), at(1, 7, 4), at(2, 23, 4)];
  expect(found.filter(({ uri }) => uri === client.uri(ERB)).map(({ range }) => range)).toEqual(ranges);
  const { documentChanges } = await client.askAt('rename', INIT, marked, { newName: 'width' });
  expect(documentChanges.find(({ textDocument }) => textDocument.uri === client.uri(ERB)).edits).toEqual(
    ranges.map((range) => ({ range, newText: 'width' })),
  );
});

test('definition, hover and rename lead from a template to its caller', async () => {
  const marked = TEXT.replace('app::size', 'app::si‸ze');
  expect((await client.askAt('definition', ERB, marked)).map((it) => client.show(it))).toEqual([`${INIT}: $size`]);
  const { contents, range } = await client.askAt('hover', ERB, TEXT.replace('@size', '@s‸ize'));
  expect([contents.value, range]).toEqual([expect.stringContaining('How large it is'), at(0, 11, 4)]);
  const { documentChanges } = await client.askAt('rename', ERB, marked, { newName: 'width' });
  const edited = documentChanges.map(({ textDocument, edits }) =>
    client.edited(client.nameOf(textDocument.uri), edits),
  );
  expect(edited).toEqual([FILES[INIT], TEXT].map((text) => text.replaceAll('size', 'width')));
});

test('a rename is refused where another caller of the template would break', async () => {
  const other = 'modules/app/manifests/other.pp';
  client.type(other, "define app::other ($size) {\n  notice(template('app/app.conf.erb'))\n}\n");
  await expect(client.askAt('rename', ERB, TEXT.replace('@size', '@s‸ize'), { newName: 'width' })).rejects.toThrow(
    `${ERB} is also rendered at ${other}:2`,
  );
  client.close(other);
});

test('an @ offers variables in a template, and nothing in a manifest', async () => {
  const trigger = { context: { triggerKind: 2, triggerCharacter: '@' } };
  const { items } = await client.askAt('completion', ERB, `${TEXT}😀 <%= @‸`, trigger);
  expect(items[0]).toMatchObject({ label: 'size', textEdit: { range: at(4, 8, 0), newText: 'size' } });
  expect(await client.askAt('completion', INIT, `${FILES[INIT]}@‸`, trigger)).toBeNull();
  client.close(INIT);
});

test.each([
  [ERB, TEXT.replace('> 1', '> "😀" )'), 'syntax', at(1, 19, 1)],
  [ERB, TEXT.replace('@size', 'size'), 'erb_bare_variable', at(0, 10, 4)],
  [FUNCTION, FILES[FUNCTION].replace('a * 2', '"😀" ]'), 'ruby_syntax', at(3, 9, 1)],
])('an error in %s shows while it is there (%#)', async (name, text, code, range) => {
  client.type(ERB, TEXT);
  client.type(name, text);
  expect((await client.diagnostics())[name]).toMatchObject([{ code, range, severity: ERROR }]);
  client.close(name);
  expect(await client.codes(name)).toEqual([]);
});

test('what a catalog finds in a template shows there, and goes when its caller is mended', async () => {
  client.type(ERB, `${TEXT}😀 <%= @size.each { } %>`);
  const [found] = (await client.diagnostics())[ERB];
  expect(found).toMatchObject({ code: 'erb_error', severity: ERROR, range: { start: { line: 4 } } });
  expect(client.document(ERB).getText(found.range)).toContain('each');
  client.type(ERB, '<%= @size.each { } %>');
  client.type(INIT, FILES[INIT].replace('Integer $size = app::twice(1)', 'Array $size = []'));
  expect(await client.codes(ERB)).toEqual([]);
});

test('Ruby is left to its own language server', async () => {
  client.type(FUNCTION);
  for (const feature of ['semanticTokens/full', 'foldingRange', 'hover', 'completion'])
    expect(await client.askAt(feature, FUNCTION, FILES[FUNCTION].replace('a * 2', '‸a * 2')), feature).toBeNull();
});

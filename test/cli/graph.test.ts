import { expect, test } from 'vitest';
import { scratchFolders } from '../test-support/scratch.ts';

const folder = scratchFolders();
const repo = (code, more = {}) =>
  folder({ 'environment.conf': 'modulepath = site', 'manifests/site.pp': code, ...more });

test.concurrent('the tree shows a repeated part once, and --facts decides conditions', async () => {
  const here = repo(
    "class a { include b } class b { include c } class c {} include a, b if $facts['kernel'] == 'Linux' { include c }",
    { 'facts.yaml': 'kernel: windows' },
  );
  const [open, decided] = await Promise.all([here.pplint('graph n'), here.pplint('graph n --facts facts.yaml')]);
  expect(open.stdout).toBe("n\n├─ a\n│  └─ b (see below)\n├─ b\n│  └─ c\n└─ c [if $facts['kernel'] is 'Linux']\n");
  expect(decided.stdout).toBe('n\n├─ a\n│  └─ b (see below)\n└─ b\n   └─ c\n');
});

test.concurrent.each([
  ['tree', String.raw`<b>#|%%&lt;"\u{1b}日本`],
  ['dot', String.raw`<b>#|%%&amp;lt;\"\\u{1b}日本`],
  ['mermaid', '#60;b#62;#35;#124;#37;#37;#38;lt#59;#34;#92;u#123;1b#125;日本'],
  ['json', String.raw`<b>#|%%&lt;\"\u001b日本`],
])('a title stays text in %s', async (format, text) => {
  const here = repo(String.raw`notify { "<b>#|%%&lt;\"\u001b日本\nx": } -> notify { b: }`);
  const { stdout } = await here.pplint(`graph n --resources --format ${format}`);
  expect(stdout).toContain(text);
  expect(stdout).not.toMatch(/^x/m);
});

test.concurrent.each([
  ['graph a::b', 'the module a is not installed'],
  ['graph n --depth 0', '--depth takes a whole number'],
])('%s is refused', async (args, message) => {
  expect(await repo('').pplint(args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test.concurrent("affected reads git's names, of deleted files too", async () => {
  const here = repo('node a { include m } node b {}', {
    'site/m/manifests/init.pp': "class m { file { '/a': source => 'puppet:///modules/m/é' } }",
  });
  const input = '"site/m/files/\\303\\251"\r\nREADME.md\n';
  const { stdout } = await here.pplint('affected --format json', { input });
  expect(JSON.parse(stdout)).toMatchObject({
    nodes: [{ name: 'a', certain: true, reasons: [{ path: 'site/m/files/é' }] }],
    knownNodes: 2,
    deleted: ['site/m/files/é', 'README.md'],
    ignored: ['README.md'],
  });
});

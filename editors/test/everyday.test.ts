// What people do all day, in Restricted Mode and with two roots. After each step, Problems equals `pplint check`.
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { Folder, scratchFolders } from '../../test/test-support/scratch.ts';
import { VsCode } from './code-server.ts';

const SERVER = 'site/web/manifests/server.pp';
const SHOP = 'site/profile/manifests/shop.pp';
const UNTIDY = 'site/profile/manifests/untidy.pp';
const ROLE = 'site/role/manifests/store.pp';
const BLANK = 'site/profile/manifests/blank.pp';
const CLOCK = 'manifests/init.pp';

const FILES = {
  'environment.conf': 'modulepath = site:modules\n',
  'pplint.yaml': 'rules:\n  documentation: off\n',
  'manifests/site.pp': "node 'a' {\n  include role::store\n}\n",
  [ROLE]: 'class role::store {\n  include profile::blank\n  include profile::shop\n}\n',
  [BLANK]: 'class profile::blank {\n\n}\n',
  [SHOP]: `class profile::shop {
  class { 'web::server':
    port => 81,
    mode => 'fast',
  }
  class { 'clock': zone => 'UTC' }
}
`,
  [UNTIDY]: 'class profile::untidy {\n  include web::server\n  notice( $web::server::port,1 )\n}\n',
  [SERVER]: `class web::server (
  Integer $port = 80,
  String  $mode = "safe",
) {
  package { 'httpd': }
  notice($port, $mode)
}
`,
};

const scratch = scratchFolders();
const parent = scratch();
const site = new Folder(parent.at('control')).write(FILES);
const other = new Folder(parent.at('other')).write({
  'environment.conf': 'modulepath = modules\n',
  'manifests/main.pp': 'notice("a")\n',
  // In Restricted Mode a workspace cannot say which files pplint reads.
  '.vscode/settings.json': '{ "pplint.configFile": "../lax.yaml" }',
  '../lax.yaml': 'rules:\n  double_quoted_strings: off\n',
});
const linked = new Folder(parent.at('clock')).write({
  'metadata.json': '{ "name": "acme-clock", "version": "1.0.0" }\n',
  [CLOCK]: 'class clock ($zone) {}\n',
});
const STANDING = ['main.pp:1 double_quoted_strings', 'server.pp:3 double_quoted_strings'];

const code = new VsCode();
const git = (...args: string[]) => site.run('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args]);

beforeAll(async () => {
  mkdirSync(site.at('modules'));
  symlinkSync(linked.path, site.at('modules/clock'));
  await git('init', '-qb', 'main');
  await git('add', '-A');
  await git('commit', '-qm', 'base');
  await code.start(scratch(), site, other);
  await code.goTo(ROLE, 1, 1);
  await code.command('Problems: Focus on Problems View');
  // Only the rows that fit are drawn.
  await code.command('View: Move Panel Right');
});
afterAll(() => code.stop());
afterEach(async ({ task }) => {
  if (task.result?.state === 'fail') await code.screenshot(`failed ${task.name}`);
  await code.retry(async () => {
    for (let tabs = await code.page.locator('.tab').count(); tabs > 0; tabs--)
      await code.command('View: Revert and Close Editor');
    await code.see('.editor-group-container.empty');
  });
  await git('checkout', '-qf', 'main');
  await git('clean', '-qfd');
});

/** `news` are the findings that the step is about, which keeps an empty check from passing for agreement. */
async function expectProblemsOfCheck(...news: string[]) {
  const runs = await Promise.all([site, other].map((root) => root.pplint('--format json --no-cache')));
  const checked = runs
    .flatMap(({ stdout }) => JSON.parse(stdout))
    .map(({ path, line, rule }) => `${path.split('/').at(-1)}:${line} ${rule}`);
  expect(checked).toEqual(expect.arrayContaining(news));
  await expect.poll(() => code.problems()).toEqual(checked.sort());
}

const textsOf = (...names: string[]) => names.map((name) => existsSync(site.at(name)) && site.read(name));

async function rename(file: string, line: number, column: number, name: string) {
  await code.retry(async () => {
    await code.goTo(file, line, column);
    await code.press('F2');
    await code.see('.rename-box input:focus');
  });
  await code.find('.rename-box input').fill(name);
  await code.press('Enter');
}

async function undoAndExpectAllRestored() {
  await code.press('Control+Z');
  await code.retry(async () => {
    await code.command('File: Save All');
    const names = [SERVER, SHOP, UNTIDY];
    await expect.poll(() => textsOf(...names), { timeout: 12_000 }).toEqual(names.map((name) => FILES[name]));
  });
}

const firstChoice = (label: string) =>
  code.find('.suggest-widget.visible .monaco-list-row.focused .label-name', new RegExp(`^${label}$`));

/** A busy editor drops a list that comes late, so the last key is pressed again until it opens. */
async function typeUntilOffered(text: string, label: string) {
  await code.page.keyboard.type(text);
  await code.retry(async () => {
    await code.press('Escape', 'Backspace', text.at(-1)!);
    await firstChoice(label).waitFor({ timeout: 12_000 });
  });
}

const line = async (number: number) =>
  (
    await code.page
      .locator('.editor-instance .view-line')
      .evaluateAll((lines) =>
        lines.sort((a, b) => a.offsetTop - b.offsetTop).map((one) => one.textContent.replace(/\s/g, ' ').trim()),
      )
  )[number - 1];

test("each root is checked, whatever the workspace's settings say", () => expectProblemsOfCheck(...STANDING));

test('renaming a parameter realigns what was aligned, changes nothing else, and can be undone', async () => {
  await rename(SHOP, 3, 6, 'listen_port');
  await expect
    .poll(() => textsOf(SERVER, SHOP, UNTIDY))
    .toEqual([
      FILES[SERVER].replaceAll('$port', '$listen_port'),
      FILES[SHOP].replace('port', 'listen_port').replace('mode', 'mode       '),
      FILES[UNTIDY].replace('::port', '::listen_port'),
    ]);
  await expectProblemsOfCheck(...STANDING);
  await undoAndExpectAllRestored();
  await expectProblemsOfCheck(...STANDING);
});

test('a renamed class keeps its findings without a tab, and moves back on undo', async () => {
  const daemon = 'site/web/manifests/daemon.pp';
  await rename(SHOP, 2, 18, 'web::daemon');
  await expect.poll(() => textsOf(daemon, UNTIDY).join('').includes('web::server')).toBe(false);
  await expect.poll(() => textsOf(SERVER, daemon)).toEqual([false, expect.stringContaining('web::daemon')]);
  await expectProblemsOfCheck('daemon.pp:3 double_quoted_strings');
  await undoAndExpectAllRestored();
  expect(textsOf(daemon)).toEqual([false]);
  await expectProblemsOfCheck(...STANDING);
});

test('a file that is peeked at keeps its findings', async () => {
  await code.retry(async () => {
    await code.goTo(SHOP, 2, 18);
    await code.command('Peek References');
    await code.find('.peekview-widget .monaco-list-row', 'server.pp').click({ timeout: 12_000 });
    await code.see('.peekview-widget .monaco-list-row', 'class web::server');
  });
  await code.page.waitForTimeout(1500);
  await expectProblemsOfCheck(...STANDING);
  await code.press('Escape');
});

test.each(["$user = 'deploy'", '$pkgs = [', '$same = $title'])('Enter after %s gives a new line', async (typed) => {
  await code.goTo(BLANK, 2, 1);
  // Slowly enough that a list which is going to open has opened.
  await code.page.keyboard.type(typed, { delay: 100 });
  await code.page.waitForTimeout(2000);
  await code.press('Enter');
  await code.find('[id="status.editor.selection"]', 'Ln 3,').waitFor();
  expect(await line(2)).toBe(typed);
});

test('a completion opens the next list, with the likely values first and the quotes closed', async () => {
  await code.goTo(BLANK, 2, 1);
  await typeUntilOffered('inclu', 'include');
  expect(await code.page.locator('.suggest-widget .label-name', { hasText: /^include$/ }).count()).toBe(1);
  await code.press('Enter');
  await firstChoice('profile::\\w+').waitFor();
  await code.press('Enter', 'Escape', 'Enter');

  await typeUntilOffered("file { '/a': ens", 'ensure');
  await code.press('Enter');
  await firstChoice('file').waitFor();
  await code.press('Enter', 'End', 'Enter');

  await typeUntilOffered("service { 'a': ensure => ", 'running');
  await code.press('Enter', 'End', 'Enter');

  await typeUntilOffered('notice("${facts[\'', '\\w+');
  await code.page.keyboard.type('kernelre');
  await firstChoice('kernelrelease').waitFor();
  await code.press('Enter');
  await expect.poll(() => line(5)).toContain("${facts['kernelrelease']");
});

test('a misspelt rule is a problem at its line, each time', async () => {
  for (const misspelt of ['documentaton', 'documentaton']) {
    site.write({ 'pplint.yaml': `rules:\n  ${misspelt}: off\n` });
    await expect.poll(() => code.problems()).toEqual([STANDING[0], 'pplint.yaml:2 configuration']);
    await code.goTo('pplint.yaml', 2, 1);
    await code.expectErrors(1);
    site.write({ 'pplint.yaml': FILES['pplint.yaml'] });
    await expectProblemsOfCheck(...STANDING);
  }
});

test('the unedited tab of a file that a branch lacks does not count', async () => {
  await code.goTo(SERVER, 1, 1);
  await git('checkout', '-qb', 'without');
  await git('mv', SERVER, 'site/web/manifests/daemon.pp');
  site.write({ 'site/web/manifests/daemon.pp': FILES[SERVER].replace('server', 'daemon') });
  await git('commit', '-qam', 'move');
  await expectProblemsOfCheck('shop.pp:2 unknown_class');
  await git('checkout', '-q', 'main');
  await expectProblemsOfCheck(...STANDING);
});

test('a manifest in a folder that was made in one go is found', async () => {
  site.write({
    'site/mail/manifests/relay/in.pp': 'class mail::relay::in {}\n',
    'site/mail/manifests/init.pp': 'class mail {\n  include mail::relay::out\n}\n',
  });
  await expectProblemsOfCheck('init.pp:2 unknown_class');
  await code.page.waitForTimeout(2000);
  site.write({ 'site/mail/manifests/relay/out.pp': 'class mail::relay::out {\n  notice("a")\n}\n' });
  await expectProblemsOfCheck('out.pp:2 double_quoted_strings');
});

test('a duplicate of a resource in a closed file is marked where it is typed', async () => {
  await code.goTo(BLANK, 2, 1);
  await code.page.keyboard.insertText("  package { 'httpd': }");
  await code.expectErrors(1);
  await code.save();
  await expectProblemsOfCheck('server.pp:5 duplicate_declaration');
  await code.find('.editor-instance .squiggly-hint').waitFor({ state: 'attached' });
});

test('a change to a linked module counts', async ({ onTestFinished }) => {
  await expectProblemsOfCheck(...STANDING);
  const before = linked.read(CLOCK);
  onTestFinished(() => void linked.write({ [CLOCK]: before }));
  linked.write({ [CLOCK]: 'class clock {}\n' });
  await expectProblemsOfCheck('shop.pp:6 unknown_parameter');
});

test('"Create class" makes the file, in which the class is then found', async () => {
  await code.goTo(BLANK, 2, 1);
  await code.page.keyboard.insertText("  class { 'web::cache::disk': size => 1 }");
  await code.expectErrors(1);
  await code.retry(async () => {
    await code.goTo(BLANK, 2, 16);
    await code.press('Control+.');
    await code.see('.action-widget .monaco-list-row.focused', 'Create class');
  });
  await code.press('Enter');
  await code.expectErrors(0);
  await code.retry(async () => {
    await code.command('File: Save All');
    await expect
      .poll(() => textsOf('site/web/manifests/cache/disk.pp', BLANK), { timeout: 12_000 })
      .toEqual([expect.stringContaining('class web::cache::disk (\n  $size,\n)'), expect.stringContaining('disk')]);
  });
  await expectProblemsOfCheck(...STANDING);
});

test('Fix All', async () => {
  await code.retry(async () => {
    await code.goTo(SERVER, 1, 1);
    await code.command('pplint: Fix All Safely Fixable Problems');
    await code.see('.tab.active.dirty');
  });
  await code.save();
  expect(site.read(SERVER)).toBe(FILES[SERVER].replace('"safe"', "'safe'"));
  await expectProblemsOfCheck(STANDING[0]);
});

test('an untitled file is checked and formatted, and takes its problems with it', async () => {
  await code.command('File: New Untitled Text File');
  await code.retry(async () => {
    await code.command('Change Language Mode');
    await code.find('.quick-input-widget input').fill('Puppet');
    await code.find('.quick-input-list .monaco-list-row', '(puppet)').click({ timeout: 12_000 });
    await code.see('[id="status.editor.mode"]', 'Puppet');
  });
  await code.page.keyboard.insertText('class scratch{include profile::shop notice("a")}');
  await expect
    .poll(() => code.problems())
    .toEqual(['Untitled-1:1 documentation', 'Untitled-1:1 double_quoted_strings', ...STANDING]);
  await code.retry(async () => {
    await code.command('Format Document');
    await expect.poll(() => line(1), { timeout: 12_000 }).toMatch(/^class scratch \{ include/);
  });
  await code.command('View: Revert and Close Editor');
  await expectProblemsOfCheck(...STANDING);
});

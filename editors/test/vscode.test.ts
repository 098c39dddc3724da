import { existsSync } from 'node:fs';
import fastGlob from 'fast-glob';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { SITE } from '../../packages/ide/src/test-support/site.ts';
import { forgeOf, release, serve } from '../../test/test-support/forge.mjs';
import { Folder, scratchFolders } from '../../test/test-support/scratch.ts';
import { VsCode } from './code-server.ts';

const PROXY = 'site/profile/manifests/proxy.pp';
const SERVER = 'site/web/manifests/server.pp';
const FACT = 'site/web/lib/facter/shelf.rb';
const UNTIDY = 'site/web/manifests/untidy.pp';

const scratch = scratchFolders();
const parent = scratch();
const workspace = new Folder(parent.at('control repo')).write({
  ...SITE,
  'site/role/manifests/web.pp':
    '# @summary A web host\nclass role::web {\n  include profile::web\n  include profile::proxy\n}\n',
  [PROXY]: `# @summary Puts a proxy before the shop
class profile::proxy {
  service { 'httpd': ensure => running }

  web::vhost { 'proxy':
    docroot => "/srv/proxy",
    require => Class['web::server'],
  }
}
`,
  [UNTIDY]: "# @summary Untidy\nclass web::untidy{\nfile{'/a':\nensure=>file,\nmode=>'0644'}\nnotice(1)\n}\n",
  [FACT]: 'Facter.add(:shelf) {}\n',
  'pplint.yaml': 'custom_rules: [house.ts]\n',
  'house.ts': `import { defineRule } from 'pplint';
export default defineRule({
  name: 'house', summary: '', why: '', bad: '', good: '', severity: 'error',
  create: ({ report, file }) => ({ Number: (at) => void (file.path.endsWith('untidy.pp') && report({ at, message: 'no numbers' })) }),
});`,
});

const home = scratch();
const code = new VsCode();
beforeAll(() => code.start(home, workspace));
afterAll(() => code.stop());
beforeEach(({ task, onTestFailed }) => onTestFailed(async () => void (await code.screenshot(`failed ${task.name}`))));

test('the status item names the root', async () => {
  await code.goTo(PROXY, 3, 15);
  await code.find('[id="pplint.pplint.status"]', 'pplint: control repo').waitFor();
});

test('a duplicate declaration across two modules appears and clears', async () => {
  await code.expectErrors(1);
  await code.retry(async () => {
    await code.press('Control+K', 'Control+I');
    await code.see('.monaco-hover:visible', /declared twice[^]*server\.pp/);
  });
  await code.screenshot('duplicate', 330);
  await code.goTo(PROXY, 3, 14);
  await code.page.keyboard.insertText('proxy-');
  await code.expectErrors(0);
  await code.save();
});

test('hover and definition', async () => {
  await code.retry(async () => {
    await code.goTo(PROXY, 7, 26);
    await code.press('Control+K', 'Control+I');
    await code.see('.monaco-hover:visible', 'Runs the web server');
    await code.press('F12');
    await code.see('.tab.active[data-resource-name="server.pp"]');
  });
  await code.retry(async () => {
    await code.goTo(SERVER, 11, 56);
    await code.press('Control+K', 'Control+I');
    await code.see('.monaco-hover:visible .monaco-tokenized-source', 'common.yaml');
  });
  await code.screenshot('hover', 330);
});

test('ERB and Ruby are served, and keep their language', async () => {
  await code.retry(async () => {
    await code.goTo('site/web/templates/banner.erb', 1, 16);
    await code.press('F12');
    await code.see('.tab.active[data-resource-name="server.pp"]');
  });
  await code.goTo(FACT, 1, 1);
  await code.page.keyboard.insertText('end ');
  await code.find('.squiggly-warning').waitFor({ state: 'attached' });
  await code.see('[id="status.editor.mode"]', 'Ruby');
  await code.press('Control+Z');
  await code.save();
});

test('completion', async () => {
  await code.goTo(PROXY, 7, 37);
  await code.press('Enter');
  await code.retry(async () => {
    await code.press('Control+Space');
    await code.see('.suggest-widget .monaco-list-row.focused', 'aliases');
  });
  await code.screenshot('completion', 330);
  await code.press('Enter');
  await code.page.keyboard.insertText('[],');
  await code.save();
  expect(workspace.read(PROXY)).toContain('    aliases => [],\n');
});

test('a quick fix', async () => {
  await code.retry(async () => {
    await code.goTo(PROXY, 6, 18);
    await code.press('Control+.');
    await code.see('.action-widget .monaco-list-row.focused', /single quotes/i);
  });
  await code.screenshot('quick-fix');
  await code.press('Enter');
  await code.find('.tab.active.dirty').waitFor();
  await code.save();
  expect(workspace.read(PROXY)).toContain("docroot => '/srv/proxy',");
});

test('renaming a class moves its file, and follows it into Hiera', async () => {
  await code.retry(async () => {
    await code.goTo(PROXY, 7, 26);
    await code.press('F2');
    await code.see('.rename-box input:focus');
  });
  await code.find('.rename-box input').fill('web::daemon');
  await code.press('Enter');
  await expect.poll(() => existsSync(workspace.at(SERVER))).toBe(false);
  await code.retry(async () => {
    await code.command('File: Save All');
    const texts = () => ['site/web/manifests/daemon.pp', 'data/common.yaml', PROXY].map((name) => workspace.read(name));
    const expected = ['class web::daemon (', 'web::daemon::port: 8080', "Class['web::daemon']"];
    await expect.poll(texts, { timeout: 12_000 }).toEqual(expected.map((text) => expect.stringContaining(text)));
  });
  await code.expectErrors(0);
});

test('format on save', async () => {
  await code.retry(async () => {
    await code.goTo(UNTIDY, 2, 1);
    await code.press('End', 'Space');
    await code.see('.tab.active.dirty');
    await code.save();
    expect(workspace.read(UNTIDY)).toBe(
      "# @summary Untidy\nclass web::untidy {\n  file { '/a':\n    ensure => file,\n    mode   => '0644',\n  }\n  notice(1)\n}\n",
    );
  });
});

test('custom rules run once the workspace is trusted, and after a restart', async () => {
  await code.expectErrors(0);
  await code.retry(async () => {
    await code.command('Workspaces: Manage Workspace Trust');
    await code.page
      .getByRole('button', { name: /^Trust\b/ })
      .first()
      .click({ timeout: 12_000 });
  });
  await code.press('Escape');
  await code.goTo(UNTIDY, 2, 1);
  await code.expectErrors(1);

  await code.command('pplint: Restart Server');
  const log = () =>
    fastGlob
      .sync('data/logs/**/pplint.log', { cwd: home.path })
      .map((name) => home.read(name))
      .join('');
  await expect.poll(() => log().match(/Starting/g)?.length).toBeGreaterThanOrEqual(3);
  await code.command('pplint: Show Log');
  await code.find('.output-view', 'pplint.js').waitFor();
  await code.expectErrors(1);
});

test('a missing module is offered, installed, and then checked', async ({ onTestFinished }) => {
  const forge = await serve(forgeOf([release('acme-clock', '1.0.0', { 'manifests/init.pp': 'class clock {}\n' })]));
  onTestFinished(forge.close);
  const time = 'site/profile/manifests/time.pp';
  workspace.write({
    Puppetfile: `forge '${forge.url}'\nmod 'acme-clock', '1.0.0'\n`,
    [time]: "# @summary Time\nclass profile::time {\n  class { 'clock': zone => 'UTC' }\n}\n",
  });
  await code.retry(async () => {
    await code.goTo(UNTIDY, 2, 1);
    await code.goTo(time, 3, 3);
    await code.command('Notifications: Show Notifications');
    await code.see('.notification-list-item', 'clock');
  });
  await code.screenshot('install');
  await code
    .find('.notification-list-item:visible', 'clock')
    .getByRole('button', { name: 'Install', exact: true })
    .click();
  await expect.poll(() => forge.requests.length).toBe(2);
  await code.expectErrors(1);
});

test('the changes to the catalogs are shown, of an edit that is not saved too', async () => {
  const git = (...args: string[]) =>
    workspace.run('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args]);
  await git('init', '-qb', 'main');
  await git('add', '-A');
  await git('commit', '-qm', 'base');
  await code.goTo(PROXY, 3, 1);
  await code.page.keyboard.insertText("  package { 'unsaved': }\n");
  await code.retry(async () => {
    await code.command('pplint: Show Catalog Changes');
    await code.see('.view-lines:visible', /\+\sPackage\['unsaved'\]/);
  });
  await code.screenshot('changes');
});

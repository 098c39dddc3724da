import { afterAll, beforeAll, expect, test } from 'vitest';
import { SITE } from '../../packages/ide/src/test-support/site.ts';
import { scratchFolders } from '../../test/test-support/scratch.ts';
import { VsCode } from './code-server.ts';

const SERVER = 'site/web/manifests/server.pp';
const ROW = '.quick-input-list .monaco-list-row';

const scratch = scratchFolders();
const [home, workspace] = [scratch(), scratch(SITE)];
const code = new VsCode();
beforeAll(() => code.start(home, workspace));
afterAll(() => code.stop());

test('values, nodes and a rendered template', async ({ onTestFailed }) => {
  onTestFailed(async () => void (await code.screenshot('failed insight')));

  await code.goTo(SERVER, 6, 27);
  await code.find('.codelens-decoration a', /1\snode/).waitFor();
  await code.retry(async () => {
    await code.press('Control+K', 'Control+I');
    await code.see('.monaco-hover:visible', /81\s*a: from Hiera at data\/nodes\/a\.yaml:1/);
  });
  await code.screenshot('values');
  await code.find('.monaco-hover:visible a', 'data/nodes/a.yaml:1').click();
  await code.find('.tab.active[data-resource-name="a.yaml"]').waitFor();

  await code.retry(async () => {
    await code.goTo(SERVER, 5, 1);
    await code.find('.codelens-decoration a').click();
    await code.see(ROW, /^anode/);
  });
  await code.find(ROW, /^anode/).click();
  await code.find('.tab.active[data-resource-name="site.pp"]').waitFor();

  await code.goTo('site/web/templates/banner.erb', 1, 1);
  await code.command('Show Template as Rendered');
  await code.find(ROW, /^anode/).click();
  await code.find('.view-lines', /On\sport\s81/).waitFor();
  await code.page.keyboard.insertText('Unsaved. ');
  await code.find('.view-lines', /Unsaved\.\sOn\sport\s81/).waitFor();
  await code.screenshot('rendered');
  expect(workspace.read('site/web/templates/banner.erb')).toBe(SITE['site/web/templates/banner.erb']);
});

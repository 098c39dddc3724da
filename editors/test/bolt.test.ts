import { afterAll, beforeAll, test } from 'vitest';
import { PROJECT } from '../../test/cases/bolt.mjs';
import { scratchFolders } from '../../test/test-support/scratch.ts';
import { VsCode } from './code-server.ts';

const PLAN = 'steps:\n  - task: ops::restart\n    targets: web\n    parameters:\n      \n';

const scratch = scratchFolders();
const [home, workspace] = [scratch(), scratch({ ...PROJECT, 'plans/go.yaml': `${PLAN}      wait: 1\n` })];
const code = new VsCode();
beforeAll(() => code.start(home, workspace));
afterAll(() => code.stop());

test("a YAML plan is completed from a task's metadata, and follows edits to it", async ({ onTestFailed }) => {
  onTestFailed(async () => void (await code.screenshot('failed bolt')));

  await code.goTo('plans/go.yaml', 5, 7);
  await code.expectErrors(1);
  await code.retry(async () => {
    await code.press('Control+Space');
    await code.see('.suggest-widget .monaco-list-row.focused', /service/);
  });
  await code.press('Enter');
  await code.page.keyboard.insertText('nginx');
  await code.expectErrors(0);

  await code.goTo('plans/go.yaml', 2, 16);
  await code.press('F12');
  await code.find('.tab.active[data-resource-name="restart.json"]').waitFor();
  await code.goTo('tasks/restart.json', 3, 6);
  await code.page.keyboard.insertText('s');
  await code.goTo('plans/go.yaml', 5, 7);
  await code.expectErrors(1);
});

import { Linter } from '@pplint/linter';
import { diskHost, relativePath } from '@pplint/project';
import { ruleSet } from '@pplint/rules';
import { expect, test } from 'vitest';
import { PROJECT } from '../cases/bolt.mjs';
import { scratchFolders } from '../test-support/scratch.ts';
import { CHANGED, Client } from './test-support/client.ts';

const scratch = scratchFolders();

test("the problems of Bolt's files equal those of a check, as a task changes on disk", async ({ onTestFinished }) => {
  const folder = scratch({
    ...PROJECT,
    'bolt-project.yaml': 'name: ops\nconcurency: 1\n',
    'plans/a.yaml': 'steps:\n  - task: ops::restart\n    targets: $nope\n    parameters: { service: a }\n',
    'plans/b.pp': "plan ops::b { run_task('ops::restart', 'web', service => 'a') }\n",
  });
  const client = await Client.start(folder);
  onTestFinished(() => client.stop());
  async function agreed() {
    const { findings } = await new Linter({ host: diskHost, cwd: folder.path, ruleSet }).check([folder.path]);
    const checked = findings.map(({ path, line, rule }) => `${relativePath(folder.path, path)}:${line} ${rule}`);
    const shown = Object.entries(await client.diagnostics()).flatMap(([name, all]) =>
      all.map(({ range, code }) => `${name}:${range.start.line + 1} ${code}`),
    );
    expect(shown.sort()).toEqual(checked.sort());
    return shown;
  }

  expect(await agreed()).toEqual(
    expect.arrayContaining(['bolt-project.yaml:2 invalid_bolt_project', 'plans/a.yaml:3 unknown_variable']),
  );
  for (const [name, text, finding] of [
    ['tasks/restart.sh', 'echo $PT_unit\n', 'tasks/restart.json:2 task_script_mismatch'],
    ['tasks/restart.json', '{ "parameters": { "unit": {} } }', 'plans/a.yaml:4 unknown_parameter'],
  ]) {
    folder.write({ [name]: text });
    client.watched(CHANGED, name);
    expect(await agreed()).toContain(finding);
  }
});

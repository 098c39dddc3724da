import { describe, expect, test } from 'vitest';
import { completion } from '../completion/index.ts';
import { definition } from '../definition.ts';
import { findingsOf } from '../findings.ts';
import { hover } from '../hover.ts';
import { references } from '../references.ts';
import { rename } from '../rename/index.ts';
import { open } from '../test-support/cursor.ts';

const TASK = `{
  "description": "Restart a *service*",
  "implementations": [{ "name": "restart.sh" }],
  "parameters": {
    "service": { "type": "String", "description": "The unit" },
    "mode": { "type": "Optional[Enum[soft, on]]" }
  }
}`;
const NOTE = 'description: Says it\nparameters:\n  text:\n    type: String\nsteps:\n  - message: "Note: ${text}"\n';
const BOLT = {
  'site/ops/tasks/restart.json': TASK,
  'site/ops/tasks/restart.sh': '',
  'site/ops/scripts/up.sh': '',
  'site/ops/plans/note.yaml': NOTE,
  'site/ops/plans/drain.pp': 'plan ops::drain (TargetSpec $targets, Integer $wait) { }\n',
};

const code = (body) => ({ 'site/ops/plans/go.pp': `plan ops::go {\n  ${body}\n}\n` });
const yaml = (text) => ({ 'site/ops/plans/go.yaml': text });
const step = (text) =>
  yaml(`parameters:\n  hosts:\nsteps:\n  - name: first\n    eval: 1\n  - ${text.replaceAll('\n', '\n    ')}\n`);
const task = (from, to) => ({ 'site/ops/tasks/restart.json': TASK.replace(from, to) });
const at = (files) => open({ ...BOLT, ...files });

test.each([
  [code("run_task('ops::res‸tart', 'a')"), 'restart.json:1'],
  [code("run_task('ops::restart', 'a', 'mo‸de' => 'soft')"), 'restart.json:6 mode'],
  [code("run_plan('ops::no‸te')"), 'note.yaml:1'],
  [code("run_plan('ops::note', te‸xt => 'a')"), 'note.yaml:3 text'],
  [code("run_script('ops/scripts/u‸p.sh', 'a')"), 'up.sh:1'],
  [step('task: ops::res‸tart'), 'restart.json:1'],
  [step('plan: ops::drain\nparameters:\n  wa‸it: 1'), 'drain.pp:1 $wait'],
  [step('message: "${fir‸st}"'), 'go.yaml:4 first'],
  [step('command: id\ntargets: $ho‸sts'), 'go.yaml:2 hosts'],
  [task('restart.sh', 'rest‸art.sh'), 'restart.sh:1'],
  [{ 'bolt-project.yaml': 'plans: [ops::dr‸ain]' }, 'drain.pp:1 ops::drain'],
])('definition in %j', async (files, expected) => {
  const { session, path, offset, show } = await at(files);
  expect(definition(session, path, offset).locations.map(show)).toEqual([expected]);
});

test.each([
  [code("run_task('ops::res‸tart', 'a')"), ['task ops::restart (\n  String $service,', 'Restart a \\*service\\*']],
  [step('task: ops::restart\nparameters: { ser‸vice: a }'), ['String $service', 'The unit', 'Required']],
  [step('plan: ops::no‸te'), ['plan ops::note (\n  String $text,', 'Says it']],
  [step('command: id\ncatch‸_errors: true'), ['goes on']],
  [task('"implementations"', '"imple‸mentations"'), ['requirements']],
  [{ 'bolt-project.yaml': 'concur‸rency: 5' }, ['at once']],
])('hover in %j', async (files, parts) => {
  const { session, path, offset } = await at(files);
  for (const part of parts) expect(hover(session, path, offset).markdown).toContain(part);
});

test.each([
  [code("run_task('‸')"), ['ops::restart']],
  [code("run_plan('ops::‸')"), ['ops::drain', 'ops::go', 'ops::note']],
  [code("run_script('ops/‸')"), ['ops/scripts/up.sh']],
  [code("run_task('ops::restart', 'a', { ‸ })"), ["'service' => ", "'mode' => "]],
  [code("run_task('ops::restart', 'a', 'service' => 'a', '‸')"), ['mode']],
  [code("run_task('ops::restart', 'a', mode => ‸)"), ["'soft'", "'on'"]],
  [code("run_plan('ops::note', '‸')"), ['text']],
  [code("run_task_with('ops::restart', 'a') |$t| { { '‸' } }"), ['service', 'mode']],
  [yaml('ste‸'), ['steps: ']],
  [step('ta‸'), ['task: ', 'targets: ']],
  [step('task: ‸'), ['ops::restart']],
  [step('plan: ops::‸'), ['ops::drain', 'ops::go', 'ops::note']],
  [step('plan: ops::note\n‸'), ['parameters: ', 'catch_errors: ', 'run_as: ', 'name: ', 'description: ', 'targets: ']],
  [step('task: ops::restart\nparameters:\n  ‸'), ['service: ', 'mode: ']],
  [step('parameters:\n  service: a\n  ‸\ntask: ops::restart'), ['mode: ']],
  [step('task: ops::restart\nparameters:\n  mode: ‸'), ['soft', "'on'"]],
  [step('plan: ops::drain\ntargets: a\nparameters: { ‸ }'), ['wait: ']],
  [step('targets: a\nresources:\n  - service: a\n    parameters:\n      hasrest‸'), ['hasrestart: ']],
  [step('name: own\ncommand: id\ntargets: $‸'), ['hosts', 'first']],
  [step('message: "a ${f‸}"'), ['first']],
  [step('command: id # ta‸'), undefined],
  [step('message: a task‸'), undefined],
  [yaml('parameters:\n  a:\n    type: Optional[TargetS‸]\n'), ['TargetSpec', 'Boltlib::TargetSpec']],
  [task('"description": "R', '"input‸"\n  "description": "R'), ['input_method']],
  [
    task('"description": "R', '"input_method": "‸",\n  "description": "R'),
    ['stdin', 'environment', 'both', 'powershell'],
  ],
  [task('restart.sh', '‸'), ['restart.sh']],
  [{ 'bolt-project.yaml': 'tasks:\n  - ‸\n' }, ['ops::restart']],
])('completion in %j', async (files, expected) => {
  const { session, path, offset } = await at(files);
  expect(completion(session, path, offset)?.items.map(({ name, text = name }) => text)).toEqual(expected);
});

test.each(['task: ops::res‸tart', 'task: ops::restart\nparameters: { ser‸vice: a }'])(
  'a sensitive default is masked in the hover of %j',
  async (text) => {
    const { session, path, offset } = await at({
      ...task('"description": "The unit"', '"sensitive": true, "default": "Xk3jq9Zw2p"'),
      ...step(text),
    });
    expect(hover(session, path, offset).markdown).toContain('$service = ************');
  },
);

describe('across both languages', () => {
  const CALLERS = {
    ...code("run_task('ops::restart', 'a', service => 'a') run_plan('ops::note', text => 'a')"),
    'site/ops/plans/both.yaml':
      'steps:\n  - task: ops::restart\n    parameters: { service: a }\n  - plan: ops::drain\n    parameters: { wait: 1 }\n',
  };

  test("finds the uses of a task's parameter", async () => {
    const { session, path, offset, show } = await at({ ...CALLERS, ...task('"service"', '"ser‸vice"') });
    expect(references(session, path, offset).map(show).sort()).toEqual([
      'both.yaml:3 service',
      'go.pp:2 service',
      'restart.json:5 service',
    ]);
  });

  test('renames a plan in the YAML that runs it', async () => {
    const { session, path, offset, apply } = await at({
      ...CALLERS,
      'site/ops/plans/drain.pp': 'plan ops::dr‸ain ($wait) { }\n',
    });
    expect(apply(rename(session, path, offset, 'ops::empty'))['site/ops/plans/both.yaml']).toContain(
      'plan: ops::empty\n',
    );
  });

  test("renames a YAML plan's parameter", async () => {
    const { session, path, offset, apply } = await at({
      ...CALLERS,
      'site/ops/plans/note.yaml': NOTE.replace('text', 'te‸xt'),
    });
    const changed = apply(rename(session, path, offset, 'words'));
    expect(changed['site/ops/plans/note.yaml']).toBe(NOTE.replaceAll('text', 'words'));
    expect(changed['site/ops/plans/go.pp']).toContain("words => 'a'");
  });

  test.each([task('"service"', '"ser‸vice"'), step('task: ops::res‸tart'), step('plan: ops::no‸te')])(
    'refuses to rename in %j',
    async (files) => {
      const { session, path, offset } = await at(files);
      expect(() => rename(session, path, offset, 'other')).toThrow('not defined');
    },
  );

  test("a plan's findings follow unsaved edits to the metadata", async () => {
    const { editor, session, path } = await at(step('task: ops::restart‸\ntargets: a\nparameters: { service: a }'));
    const rules = () => findingsOf({ session }, path).map(({ rule }) => rule);
    expect(rules()).toEqual([]);
    editor.apply({
      kind: 'text',
      path: '/repo/site/ops/tasks/restart.json',
      text: TASK.replace('"String"', '"Integer"'),
    });
    expect(rules()).toEqual(['parameter_type']);
  });
});

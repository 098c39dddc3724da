import { defineRule } from '@pplint/linter/api';
import { PROJECT } from './examples.ts';
import { reportUnknown } from './unknown-names.ts';

export default defineRule({
  name: 'unknown_task',
  presets: ['recommended'],
  summary: 'A plan runs a task that does not exist.',
  why: 'The plan fails at that step, after the earlier ones have run. A task of a module that is not installed is not reported.',
  mayBeWrong: 'Bolt may find modules outside the project, such as those that come with it.',
  bad: { ...PROJECT, 'plans/roll.pp': `plan ops::roll { run_task('ops::restrat', 'web') }\n` },
  good: { ...PROJECT, 'plans/roll.pp': `plan ops::roll { run_task('ops::restart', 'web') }\n` },
  severity: 'error',
  files: ['manifest', 'plan', 'yamlPlan'],
  onBrokenCode: true,
  create: (context) => reportUnknown(context, 'task'),
});

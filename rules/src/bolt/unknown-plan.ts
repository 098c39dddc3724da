import { defineRule } from '@pplint/linter/api';
import { reportUnknown } from './unknown-names.ts';

const running = (name: string): Record<string, string> => ({
  'bolt-project.yaml': 'name: ops\n',
  'plans/drain.pp': 'plan ops::drain { }\n',
  'plans/roll.yaml': `steps:\n  - plan: ${name}\n`,
});

export default defineRule({
  name: 'unknown_plan',
  presets: ['recommended'],
  summary: 'A plan runs another that does not exist.',
  why: 'The plan fails at that step, after the earlier ones have run. A plan of a module that is not installed is not reported.',
  mayBeWrong: 'Bolt may find modules outside the project, such as those that come with it.',
  bad: running('ops::drian'),
  good: running('ops::drain'),
  severity: 'error',
  files: ['manifest', 'plan', 'yamlPlan'],
  onBrokenCode: true,
  create: (context) => reportUnknown(context, 'plan'),
});

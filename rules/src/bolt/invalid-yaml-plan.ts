import { defineRule } from '@pplint/linter/api';
import { reportBoltFaults } from './report.ts';

const planWith = (key: string): Record<string, string> => ({
  'bolt-project.yaml': 'name: ops\n',
  'plans/uptime.yaml': `steps:\n  - command: uptime\n    ${key}: web\n`,
});

export default defineRule({
  name: 'invalid_yaml_plan',
  presets: ['recommended'],
  summary: 'A YAML plan has a key, a step or a name that Bolt refuses.',
  why: 'Bolt does not load the plan, so no step of it runs.',
  mayBeWrong: 'A later Bolt may know the key or the step.',
  bad: planWith('target'),
  good: planWith('targets'),
  severity: 'error',
  files: ['yamlPlan'],
  onBrokenCode: true,
  create: (context) => reportBoltFaults(context, context.analysis.boltFaults(context.file.path)),
});

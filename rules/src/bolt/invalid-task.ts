import { defineRule } from '@pplint/linter/api';
import { PROJECT } from './examples.ts';
import { reportBoltFaults } from './report.ts';

export default defineRule({
  name: 'invalid_task',
  presets: ['recommended'],
  summary: "A task's metadata has a key or a value that Bolt refuses or ignores, or names a file that is not there.",
  why: 'What keeps Bolt from loading the task is an error. What it ignores, such as a misspelt key, is a warning.',
  mayBeWrong: 'A later Bolt may know the key.',
  bad: { ...PROJECT, 'tasks/restart.json': '{ "implementations": [{ "name": "restart.bash" }] }\n' },
  good: { ...PROJECT, 'tasks/restart.json': '{ "implementations": [{ "name": "restart.sh" }] }\n' },
  severity: 'error',
  files: ['task'],
  create: (context) => reportBoltFaults(context, context.analysis.boltFaults(context.file.path)),
});

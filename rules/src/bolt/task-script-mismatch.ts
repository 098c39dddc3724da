import { defineRule } from '@pplint/linter/api';
import { PROJECT } from './examples.ts';
import { reportBoltFaults } from './report.ts';

export default defineRule({
  name: 'task_script_mismatch',
  presets: ['recommended'],
  category: 'fault',
  summary:
    "A task's script reads a parameter that its metadata lacks, or reads in a way that its input method does not serve.",
  why: 'The script runs, and never gets the value. pplint knows `PT_` variables, JSON from standard input in Ruby and Python, and the mandatory parameters of PowerShell. It goes by the text of the script, so this is a warning.',
  mayBeWrong: 'The script may read its parameters in a way that pplint does not recognise.',
  bad: { ...PROJECT, 'tasks/restart.json': '{ "parameters": { "unit": { "type": "String" } } }\n' },
  good: { ...PROJECT, 'tasks/restart.json': '{ "parameters": { "service": { "type": "String" } } }\n' },
  files: ['task'],
  create: (context) => reportBoltFaults(context, context.analysis.taskScriptFaults(context.file.path)),
});

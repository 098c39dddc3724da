import { defineRule } from '@pplint/linter/api';
import { reportBoltFaults } from './report.ts';

export default defineRule({
  name: 'invalid_bolt_project',
  presets: ['recommended'],
  summary: '`bolt-project.yaml` has a setting that Bolt refuses or ignores.',
  why: 'A value that Bolt refuses stops every command, or for a module its install, and is an error. An unknown key is a warning, since a later Bolt may know it.',
  mayBeWrong: 'A later Bolt may know the key.',
  bad: { 'bolt-project.yaml': 'name: web-ops\n' },
  good: { 'bolt-project.yaml': 'name: web_ops\n' },
  severity: 'error',
  files: ['boltProject'],
  checkText: (context) => reportBoltFaults(context, context.analysis.boltFaults(context.file.path)),
});

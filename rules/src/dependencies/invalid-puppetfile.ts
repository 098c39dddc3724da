import { defineRule } from '@pplint/linter/api';

export default defineRule({
  name: 'invalid_puppetfile',
  presets: ['recommended'],
  summary: 'A Puppetfile has a line that r10k refuses or ignores.',
  why: 'One line that r10k refuses stops the deployment of the whole environment, and is an error. An option that it ignores may install another version than was meant, and is a warning.',
  mayBeWrong: 'Another installer, or a later r10k, may know the option.',
  bad: { Puppetfile: "mod 'puppetlabs-stdlib', 'v9.6.0'\n" },
  good: { Puppetfile: "mod 'puppetlabs-stdlib', '9.6.0'\n" },
  severity: 'error',
  files: ['puppetfile'],
  checkText({ file, project, report }) {
    for (const { start, end, message, help, isRefused } of project.puppetfile(file.path)?.faults ?? [])
      report({ at: { start, end }, message, help, unproven: !isRefused });
  },
});

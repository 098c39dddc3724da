import { defineRule } from '@pplint/linter/api';
import { reportFault, via } from './support.ts';

export default defineRule({
  name: 'same_windows_file',
  presets: ['recommended'],
  category: 'fault',
  summary: 'Two file resources in one catalog spell one Windows path differently.',
  why: 'Windows ignores case and takes either slash. Puppet does not, so both resources manage the file, and may undo each other on every run.',
  mayBeWrong: 'The folder may have been made case-sensitive.',
  bad: `file { 'c:/config': ensure => directory }\nfile { 'C:\\config': ensure => absent }`,
  good: `file { 'c:/config': ensure => directory }`,
  checkCatalog(context) {
    for (const fault of context.catalog.faults('sameFile')) {
      reportFault(context, fault, {
        message: `${fault.reference} and ${fault.first.reference} are one file`,
        label: 'again here',
        related: [{ at: fault.first.at, message: via('first here', fault.first) }],
        help: 'manage it once, and spell its path the same way everywhere',
      });
    }
  },
});

import { defineRule } from '@pplint/linter/api';

export default defineRule({
  name: 'unused_ignore',
  presets: [],
  summary: 'A lint:ignore comment suppresses nothing.',
  why: 'It misleads the reader, and will hide the next real finding. Names of rules that are off, or that judge catalogs, are passed over.',
  mayBeWrong: "puppet-lint may still need the comment, where its check finds what pplint's does not.",
  bad: `$port = 80 # lint:ignore:syntax`,
  good: `$port = 80`,
  files: ['manifest', 'plan', 'epp', 'hieraData', 'hieraConfig', 'puppetfile'],
  checkControlComments({ controlComments, report }) {
    for (const comment of controlComments) {
      if (comment.state !== 'unused') continue;
      report({ at: comment, message: `there is no ${comment.rule} finding here to ignore`, help: 'remove it' });
    }
  },
});

import { defineRule } from '@pplint/linter/api';

export default defineRule({
  name: 'duplicate_key',
  presets: ['recommended'],
  summary: 'A hash or a `Struct` has the same key twice.',
  why: 'Puppet 8 refuses the file, so this is an error where `puppet_version` is 8. Puppet 7 drops the first value.',
  mayBeWrong: 'On Puppet 7 the code works, with the last value.',
  bad: `$ports = { 'http' => 80, 'http' => 8080 }`,
  good: `$ports = { 'http' => 80, 'proxy' => 8080 }`,
  severity: 'error',
  files: ['manifest', 'plan'],
  create({ file, settings, report }) {
    for (const { code, start, end, message, help, related } of file.puppet8Errors) {
      if (code !== 'duplicate_key') continue;
      report({
        at: { start, end },
        message,
        help,
        related: related?.map((place) => ({ at: { start: place.start, end: place.end }, message: place.message })),
        unproven: settings.puppetVersion !== 8,
      });
    }
  },
});

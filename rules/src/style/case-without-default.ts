import { type CaseOption, defineRule } from '@pplint/linter/api';

function isDefault(option: CaseOption): boolean {
  return option.labels.some((label) => label.type === 'Default');
}

export default defineRule({
  name: 'case_without_default',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  origin: { tool: 'puppet-lint' },
  summary: 'A case statement has no default branch.',
  why: 'An unexpected value then does nothing, and nobody is told.',
  mayBeWrong: "The branches may cover every value that the subject's type allows.",
  bad: `case $os {\n  'Debian': { include apt }\n}`,
  good: `case $os {\n  'Debian': { include apt }\n  default: { fail("unsupported: \${os}") }\n}`,
  create: ({ report }) => ({
    Case(node) {
      if (node.options.some(isDefault)) return;
      report({
        at: node.keyword,
        message: 'case has no default branch',
        help: 'add one that calls fail(), or "default: {}" if other values need nothing',
      });
    },
  }),
});

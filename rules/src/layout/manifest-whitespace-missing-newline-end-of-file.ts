import { defineLayoutRule, replace } from './support/define-layout-rule.ts';

export default defineLayoutRule({
  name: 'manifest_whitespace_missing_newline_end_of_file',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-manifest_whitespace-check', severity: 'error' },
  summary: 'The last line has no line break.',
  why: 'Line-based tools mishandle it, and adding a line changes two in the diff.',
  bad: 'include apt',
  good: 'include apt\n',
  create({ file: { text }, report }) {
    if (text === '' || text.endsWith('\n')) return;
    const at = { start: text.length, end: text.length };
    report({ at, message: 'the last line has no line break', fix: replace('Add a line break', at, '\n') });
  },
});

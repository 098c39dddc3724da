import { blanksMatching } from './support/blanks.ts';
import { defineLayoutRule, replace } from './support/define-layout-rule.ts';

export default defineLayoutRule({
  name: 'hard_tabs',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  origin: { tool: 'puppet-lint', severity: 'error' },
  summary: 'A tab is used as whitespace.',
  why: 'A tab has a different width in each tool, so code that looks aligned in one is ragged in the next.',
  bad: 'class demo {\n\tinclude apt\n}\n',
  good: 'class demo {\n  include apt\n}\n',
  create({ file, settings, report }) {
    if (!file.text.includes('\t')) return;
    for (const at of blanksMatching(file, /\t(?:[ \t]*\t)?/g)) {
      const spaces = file.text.slice(at.start, at.end).replaceAll('\t', ' '.repeat(settings.indentWidth));
      report({ at, message: 'tab character found', fix: replace('Replace with spaces', at, spaces) });
    }
  },
});

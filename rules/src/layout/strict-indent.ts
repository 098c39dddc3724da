import { layout } from '@pplint/linter/api';
import { defineLayoutRule, replace } from './support/define-layout-rule.ts';

export default defineLayoutRule({
  name: 'strict_indent',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-strict_indent-check' },
  summary: 'A line is not indented by one level for each bracket around it.',
  why: 'Indentation should show the structure. Brackets that open and close on the same pair of lines make one level, unless `format.strict_indent_version` is 3. The later lines of a long condition, sum or method chain may be indented further.',
  bad: 'class demo {\ninclude apt\n}\n',
  good: 'class demo {\n  include apt\n}\n',
  create({ file, settings: { indentWidth, strictIndentVersion }, report }) {
    for (const { start, end, level, minimum } of layout.indentationOf(file, strictIndentVersion)) {
      const found = end - start;
      // Code that is commented out often has its `#` in the first column.
      if (found === 0 && file.text[end] === '#') continue;
      const wanted = level * indentWidth;
      if (minimum === undefined ? found === wanted : found >= minimum * indentWidth) continue;
      const at = { start, end };
      const fix = replace('Indent the line', at, ' '.repeat(wanted));
      report({ at, message: `indent should be ${wanted} spaces, and is ${found}`, fix });
    }
  },
});

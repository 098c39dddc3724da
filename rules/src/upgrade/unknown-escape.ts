import { defineRule, type Range } from '@pplint/linter/api';
import { insert, safeFix, sourceOf } from '../shared/edits.ts';

/** Each backslash and what it escapes. The group is set if that is no escape. */
const ESCAPE = /\\(?:[\\$'"nrts\n]|\r\n|u[\da-fA-F]{4}|u\{[\da-fA-F]{1,6}\}|([^]))/gu;

export default defineRule({
  name: 'unknown_escape',
  presets: ['upgrade'],
  summary: 'A double-quoted string has a backslash that escapes nothing.',
  why: 'Puppet keeps the backslash but warns on every run. In a Windows path, look out for a `\\n`, `\\r`, `\\s` or `\\t` beside it, which are escapes.',
  bad: String.raw`$build = "c:\Build"`,
  good: String.raw`$build = 'c:\Build'`,
  fix: 'safe',
  fixSafety: 'Puppet keeps the backslash either way, so the string is the same.',
  files: ['manifest', 'plan', 'epp'],
  create({ file, report }) {
    const check = (range: Range): void => {
      const text = sourceOf(file, range);
      if (!text.includes('\\')) return;
      for (const { 0: escape, 1: unknown, index } of text.matchAll(ESCAPE)) {
        if (unknown === undefined) continue;
        const start = range.start + index;
        report({
          at: { start, end: start + escape.length },
          message: `${escape} is not an escape sequence`,
          help: 'double the backslash, or use single quotes',
          fix: safeFix('Double the backslash', insert(start, '\\')),
        });
      }
    };
    return {
      String(node) {
        if (node.quote === 'double') check(node);
      },
      InterpolatedString({ parts }) {
        for (const part of parts) if (part.type === 'Text') check(part);
      },
    };
  },
});

import { defineRule, type Range, type Relationship, type SourceFile } from '@pplint/linter/api';
import { insert, isBlank, lineAfter, lineBefore, replace, safeFix } from '../shared/edits.ts';

/** The arrow with the blanks that it would leave behind, or its whole line if it stands alone. */
function vacated(file: SourceFile, { operatorRange: { start, end } }: Relationship): Range {
  const before = lineBefore(file, start);
  const after = lineAfter(file, end);
  const blanksAfter = after.length - after.trimStart().length;
  if (!isBlank(after)) return { start, end: end + blanksAfter };
  if (isBlank(before)) return { start: start - before.length, end: file.text.indexOf('\n', end) + 1 };
  return { start: start - (before.length - before.trimEnd().length), end: end + blanksAfter };
}

export default defineRule({
  name: 'arrow_on_right_operand_line',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  origin: { tool: 'puppet-lint' },
  summary: 'A chaining arrow ends a line instead of starting the next.',
  why: 'At the start of a line the arrow shows at once that the resource is part of a chain.',
  bad: `Package['ntp'] ->\nService['ntp']`,
  good: `Package['ntp']\n-> Service['ntp']`,
  fix: 'safe',
  fixSafety: 'It moves the arrow across whitespace and comments only.',
  create: ({ file, report }) => ({
    Relationship(node) {
      const { operator, operatorRange, right } = node;
      if (operator !== '->' && operator !== '~>') return;
      if (!file.text.slice(operatorRange.end, right.start).includes('\n')) return;
      report({
        at: operatorRange,
        message: `${operator} is not on the line of its right operand`,
        help: 'move the arrow to the start of that line',
        fix: safeFix('Move the arrow down', replace(vacated(file, node), ''), insert(right.start, `${operator} `)),
      });
    },
  }),
});

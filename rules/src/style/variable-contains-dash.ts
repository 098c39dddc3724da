import { defineRule, type Fix, type Range } from '@pplint/linter/api';
import { replace, unsafeFix } from '../shared/edits.ts';

const HYPHENATED = /\$?([\w:]+(?:-\w+)+)/y;

interface Use extends Range {
  readonly name: string;
  /** In `"$log-dir"` the hyphen may be just text. */
  readonly isAmbiguous: boolean;
}

/** Only for a variable that the file assigns in a statement of its own, and whose new name is free. */
function rename(text: string, name: string, uses: readonly Use[]): Fix | undefined {
  const newName = name.replaceAll('-', '_');
  const isAssigned = new RegExp(`^[ \\t]*\\$${name}\\s*=(?![=~>]).*[^,\\s][ \\t\\r]*$`, 'm').test(text);
  if (!isAssigned || new RegExp(`\\$\\{?${newName}\\b`).test(text)) return undefined;
  const own = uses.filter((use) => use.name === name);
  return unsafeFix(
    `Rename to $${newName}`,
    ...own.map(({ end }) => replace({ start: end - name.length, end }, newName)),
  );
}

export default defineRule({
  name: 'variable_contains_dash',
  summary: 'The name of a variable has a hyphen.',
  why: 'Puppet reads `$log-dir` as a subtraction, and `"${log-dir}"` as the plain word.',
  bad: `$log-dir = '/var/log'`,
  good: `$log_dir = '/var/log'`,
  fix: 'unsafe',
  onBrokenCode: true,
  create({ file: { text, recovered }, report }) {
    const uses: Use[] = [];
    const noteAt = (start: number, isAmbiguous: boolean): void => {
      HYPHENATED.lastIndex = start;
      const name = HYPHENATED.exec(text)?.[1];
      const end = HYPHENATED.lastIndex;
      // `$total-1` and `$total-size($list)` subtract.
      if (name && text[end] !== '(' && (!/-\d+$/.test(name) || /^\s*=[^=~>]/.test(text.slice(end, end + 80))))
        uses.push({ start, end, name, isAmbiguous });
    };
    return {
      Variable(node, ancestors) {
        if (text[node.end] === '-' || node.name.includes('-'))
          noteAt(node.start, ancestors.at(-1)?.type === 'Interpolation');
      },
      String(node) {
        if (node.quote === 'none' && text.startsWith('${', node.start - 2)) noteAt(node.start, false);
      },
      end() {
        const fixes = new Map<string, Fix | undefined>();
        for (const { start, end, name, isAmbiguous } of uses) {
          if (isAmbiguous) continue;
          if (!recovered && !fixes.has(name)) fixes.set(name, rename(text, name, uses));
          report({
            at: { start, end },
            message: `the variable name $${name} has a hyphen`,
            help: `rename it to $${name.replaceAll('-', '_')}`,
            fix: fixes.get(name),
          });
        }
      },
    };
  },
});

import { defineRule, type Fix, type Range } from '@pplint/linter/api';
import { replace, unsafeFix } from '../shared/edits.ts';

const HYPHENATED = /\$?([\w:]+(?:-\w+)+)/y;

interface Use extends Range {
  readonly name: string;
  /** `doubtful` is valid as it stands: `$total-1`, `$total-size($list)` and `"$prefix-latest"`. */
  readonly kind: 'assignment' | 'parameter' | 'read' | 'doubtful';
}

/** Only for a variable that the file assigns, that is no parameter, and whose new name is free. */
function rename(text: string, name: string, allUses: readonly Use[]): Fix | undefined {
  const newName = name.replaceAll('-', '_');
  const uses = allUses.filter((use) => use.name === name);
  const kinds = new Set(uses.map(({ kind }) => kind));
  if (!kinds.has('assignment') || kinds.has('parameter') || new RegExp(`\\$\\{?${newName}\\b`).test(text))
    return undefined;
  const edits = uses.map(({ end }) => replace({ start: end - name.length, end }, newName));
  return unsafeFix(`Rename to $${newName}`, ...edits);
}

export default defineRule({
  name: 'variable_contains_dash',
  presets: ['recommended', 'puppet-lint', 'voxpupuli', 'upgrade'],
  origin: { tool: 'puppet-lint' },
  summary: 'The name of a variable has a hyphen.',
  why: 'Puppet refuses to assign `$log-dir`, and elsewhere reads it as a subtraction.',
  mayBeWrong: '`$a-b` may be meant as a subtraction.',
  bad: `$log-dir = '/var/log'`,
  good: `$log_dir = '/var/log'`,
  fix: 'unsafe',
  fixSafety: 'It renames the variable in this file only, and another file may read it.',
  onBrokenCode: true,
  create({ file: { text, recovered }, report }) {
    const uses: Use[] = [];
    const noteAt = (start: number, kind: Use['kind']): void => {
      HYPHENATED.lastIndex = start;
      const name = HYPHENATED.exec(text)?.[1];
      const end = HYPHENATED.lastIndex;
      if (!name) return;
      const subtracts = kind === 'read' && (text[end] === '(' || /-\d+$/.test(name));
      uses.push({ start, end, name, kind: subtracts ? 'doubtful' : kind });
    };
    return {
      Variable(node, ancestors) {
        if (text[node.end] !== '-' && !node.name.includes('-')) return;
        const parent = ancestors.at(-1);
        if (parent?.type === 'Parameter' && parent.variable === node) noteAt(node.start, 'parameter');
        else if (parent?.type === 'Assignment' && parent.left === node) noteAt(node.start, 'assignment');
        else noteAt(node.start, parent?.type === 'Interpolation' && !parent.enclosed ? 'doubtful' : 'read');
      },
      end() {
        const fixes = new Map<string, Fix | undefined>();
        for (const { start, end, name, kind } of uses) {
          if (kind === 'doubtful') continue;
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

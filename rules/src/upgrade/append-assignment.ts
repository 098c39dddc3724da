import { type Assignment, defineRule, type Edit, type Variable } from '@pplint/linter/api';
import { insert, replace, unsafeFix } from '../shared/edits.ts';

/** `+` joins arrays and hashes, and strings are joined by interpolation. Of any other value we cannot tell which it is. */
function spellOut({ name }: Variable, { operator, operatorRange, right }: Assignment): Edit[] | undefined {
  if (right.type === 'Array' || right.type === 'Hash' || operator === '-=') {
    return right.type === 'Binary' ? undefined : [replace(operatorRange, `= $${name} ${operator[0]}`)];
  }
  const assign = replace(operatorRange, '=');
  if (right.type === 'InterpolatedString' || (right.type === 'String' && right.quote === 'double')) {
    return [assign, insert(right.start + 1, `\${${name}}`)];
  }
  if (right.type !== 'String') return undefined;
  return [assign, replace(right, `"\${${name}}${right.value.replace(/[\\"$]/g, '\\$&')}"`)];
}

export default defineRule({
  name: 'append_assignment',
  presets: ['upgrade'],
  summary: 'A variable is assigned with `+=` or `-=`.',
  why: 'Puppet 4 removed them. `+=` made a local variable from the one of that name in an outer scope, and `$a = $a + …` still does.',
  bad: `$admins = ['root']\nnode 'web' {\n  $admins += ['deploy']\n}`,
  good: `$admins = ['root']\nnode 'web' {\n  $admins = $admins + ['deploy']\n}`,
  severity: 'error',
  fix: 'unsafe',
  fixSafety: 'Puppet 3 may have found the outer variable in a scope that Puppet no longer searches.',
  onBrokenCode: true,
  create: ({ analysis, file, report }) => ({
    Assignment(node) {
      const { left, operator } = node;
      if (operator === '=') return;
      // A variable cannot be assigned twice in one scope.
      const isRepeated = (variable: Variable): boolean =>
        (analysis.variables(file).scopeAt(variable.start).bindings.get(variable.name) ?? []).some(
          ({ site }) => site.type !== 'Assignment' || site.operator === '=',
        );
      const edits = left.type === 'Variable' && !isRepeated(left) ? spellOut(left, node) : undefined;
      report({
        at: node.operatorRange,
        message: `${operator} was removed in Puppet 4`,
        help: `assign a new variable, as in $all = $some ${operator[0]} $more, or merge the values in Hiera`,
        fix: edits && unsafeFix(`Write out ${operator}`, ...edits),
      });
    },
  }),
});

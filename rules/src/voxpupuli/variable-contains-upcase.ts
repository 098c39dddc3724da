import { defineRule, type Fix, type RuleContext, type Variable } from '@pplint/linter/api';
import { replace } from '../shared/edits.ts';

/** Renames every use in the file. Undefined if the name is given elsewhere, or if the new one is taken. */
function toLowerCase({ analysis, file }: RuleContext, name: string, uses: readonly Variable[]): Fix | undefined {
  const lower = name.toLowerCase();
  const { bindings, reads } = analysis.variables(file);
  const isTaken = [...bindings.keys(), ...reads.keys()].some((variable) => variable.name === lower);
  if (isTaken || !uses.every((use) => bindings.has(use) || reads.get(use)?.bindings.length)) return undefined;
  // Callers and Hiera would still use the old name.
  const isParameter = uses.some((use) => {
    const binding = bindings.get(use);
    return binding?.site.type === 'Parameter' && binding.scope.node.type !== 'Lambda';
  });
  return {
    title: `Rename to $${lower}`,
    safety: isParameter ? 'suggestion' : 'unsafe',
    edits: uses.map(({ end }) => replace({ start: end - name.length, end }, lower)),
  };
}

export default defineRule({
  name: 'variable_contains_upcase',
  summary: 'The name of a variable has a capital.',
  why: 'Variable names are case-sensitive, so one spelling throughout avoids misses. Unlike `variable_is_lowercase`, this rule can rename.',
  bad: `$logDir = '/var/log'`,
  good: `$log_dir = '/var/log'`,
  fix: 'unsafe',
  onBrokenCode: true,
  create(context) {
    const usesOf = new Map<string, Variable[]>();
    return {
      Variable(node) {
        if (!/[A-Z]/.test(node.name)) return;
        if (!usesOf.has(node.name)) usesOf.set(node.name, []);
        usesOf.get(node.name)!.push(node);
      },
      end() {
        for (const [name, uses] of usesOf) {
          const fix = context.file.recovered ? undefined : toLowerCase(context, name, uses);
          for (const at of uses) {
            context.report({
              at,
              message: `the variable name $${name} has a capital`,
              help: 'rename it in lower case',
              fix,
            });
          }
        }
      },
    };
  },
});

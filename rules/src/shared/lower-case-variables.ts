import type { Fix, Range, RuleContext, TypeName, Variable, Visitor } from '@pplint/linter/api';
import { replace } from './edits.ts';

/** Whether an ERB template that the file names may read the variable. */
function isReadByTemplate({ analysis, file, project }: RuleContext, name: string): boolean {
  const isIn = (text: string | undefined): boolean => text?.includes(`@${name}`) === true;
  return (
    isIn(file.text) ||
    analysis.references(file).some((reference) => {
      const template = reference.kind === 'template' ? project.findTemplate(reference.name) : undefined;
      return template?.status === 'found' && isIn(project.text(template.value)?.text);
    })
  );
}

/** Renames every use in the file. Undefined if the name is given elsewhere. */
function toLowerCase(
  context: RuleContext,
  name: string,
  uses: readonly Variable[],
  inStrings: readonly Range[],
): Fix | undefined {
  const lower = name.toLowerCase();
  const { bindings, reads } = context.analysis.variables(context.file);
  if (!uses.every((use) => bindings.has(use) || reads.get(use)?.bindings.length)) return undefined;
  // Callers and Hiera would still use the old name.
  const isParameter = uses.some((use) => {
    const binding = bindings.get(use);
    return binding?.site.type === 'Parameter' && binding.scope.node.type !== 'Lambda';
  });
  return {
    title: `Rename to $${lower}`,
    safety: isParameter || isReadByTemplate(context, name) ? 'suggestion' : 'unsafe',
    edits: [...uses, ...inStrings].map(({ end }) => replace({ start: end - name.length, end }, lower)),
  };
}

/** Visits each use of a variable whose name matches, with the fix that puts the name in lower case. */
export function onVariablesToLower(
  context: RuleContext,
  pattern: RegExp,
  visit: (use: Variable, fix: Fix | undefined) => void,
): Visitor {
  const usesOf = new Map<string, Variable[]>();
  // In "${Port}" the capital makes the name a type.
  const interpolated: TypeName[] = [];
  return {
    TypeName(node) {
      if (context.file.text.startsWith('${', node.start - 2)) interpolated.push(node);
    },
    Variable(node) {
      if (!pattern.test(node.name)) return;
      if (!usesOf.has(node.name)) usesOf.set(node.name, []);
      usesOf.get(node.name)!.push(node);
    },
    end() {
      if (usesOf.size === 0) return;
      const { bindings, reads } = context.analysis.variables(context.file);
      const taken = new Set([...bindings.keys(), ...reads.keys()].map(({ name }) => name));
      for (const [name, uses] of usesOf) {
        const isFree = !taken.has(name.toLowerCase());
        taken.add(name.toLowerCase());
        const inStrings = interpolated.filter(({ value }) => value === name);
        const fix = context.file.recovered || !isFree ? undefined : toLowerCase(context, name, uses, inStrings);
        for (const use of uses) visit(use, fix);
      }
    },
  };
}

import type { RuleContext, Visitor } from '@pplint/linter/api';
import { isClassOrDefine } from '../shared/definitions.ts';
import { onFreeVariable } from '../shared/free-variables.ts';
import { hierarchyVariables, isSetBySite, isSiteVariable } from '../shared/site-variables.ts';
import { meantVariable } from './misspelled-variable.ts';

/** What sites commonly give their nodes. */
const OF_ENC = /role|tier|site|zone|datacenter|location|hostgroup|cluster$|^env$|^foreman/;

function mayComeFromOutside(context: RuleContext, name: string): boolean {
  const { analysis, project } = context;
  if (OF_ENC.test(name) || project.builtins().metaparameters.has(name)) return true;
  if (isSetBySite(context, name) || isSiteVariable(context, name)) return true;
  return hierarchyVariables(project).includes(name) || analysis.isSharedVariable(name);
}

/**
 * Reports an unqualified variable that nothing in sight sets. A fact or an ENC could, but several files would then read
 * it. Only a site can tell: a module on its own may rely on the facts of any other.
 */
export function onNeverSet(context: RuleContext): Visitor | undefined {
  const { analysis, file, project, settings, report } = context;
  const isJudged = !file.recovered && file.dialect === 'manifest' && project.kind === 'environment';
  if (!isJudged || settings.puppetVersion === 7) return undefined;
  return onFreeVariable(context, ({ variable, parent, owner }) => {
    // This may be a piece of a password's hash, which no search may take into the cache.
    if (parent?.type === 'Interpolation' && !parent.enclosed) return;
    const { name } = variable;
    if (!isClassOrDefine(owner) || /^[A-Z]/.test(name) || mayComeFromOutside(context, name)) return;
    const read = analysis.variables(file).reads.get(variable)!;
    if (analysis.reach(file, variable) === 'never' || meantVariable(context, file, read) !== undefined) return;
    report({
      at: variable,
      message: `'$${name}' is set nowhere, and no other file reads it`,
      help: `set it or make it a parameter; if it is a fact, read it as $facts['${name}']`,
      unproven: true,
    });
  });
}

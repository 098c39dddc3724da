import { defineRule, type ErbBareName, type Report, type TextContext } from '@pplint/linter/api';
import { reportFault } from '../catalog/support.ts';
import { insert, unsafeFix } from '../shared/edits.ts';
import { isSiteVariable } from '../shared/site-variables.ts';
import { onCall } from './calls.ts';
import { callerMaySet, callsOfTemplate } from './templates.ts';

interface Template {
  readonly bareNames: readonly ErbBareName[];
  /** A manifest has Puppet render it. */
  readonly isRendered: () => boolean;
  readonly isSetByCaller: (name: string) => boolean;
}

function wordingOf(
  { analysis }: TextContext,
  { name, start, isLone }: ErbBareName,
  isVariable: boolean,
): Omit<Report, 'at'> {
  if (isVariable) {
    const message = `${name} is read without @, which Puppet 4 no longer allows`;
    return { message, help: `write @${name}`, fix: unsafeFix(`Write @${name}`, insert(start, '@')) };
  }
  if (isLone) {
    const help = `a variable of Puppet's is written @${name}, and one of Ruby's must be set before this place`;
    return { message: `the template has no variable or method ${name}`, help };
  }
  const isFunction = analysis.findFunction(name).status === 'found';
  const help = isFunction ? `call Puppet's function as scope.call_function('${name}', […])` : undefined;
  return { message: `the template has no method ${name}`, help };
}

function check(context: TextContext, { bareNames, isRendered, isSetByCaller }: Template): void {
  const { analysis, project, report } = context;
  for (const bare of bareNames) {
    const { name, start, end, isLone, isCertain } = bare;
    if (analysis.mayBeTemplateMethod(name)) continue;
    const isVariable =
      isLone &&
      (name === 'name' ||
        name === 'title' ||
        !!project.findFact(name) ||
        isSiteVariable(context, name) ||
        isSetByCaller(name));
    // A provider or a script may render it, with variables of its own.
    if (!isVariable && !isRendered()) continue;
    report({ at: { start, end }, ...wordingOf(context, bare, isVariable), unproven: !isCertain || !isRendered() });
  }
}

export default defineRule({
  name: 'erb_bare_variable',
  summary: 'An ERB template reads a Puppet variable without `@`, or uses another name that Ruby does not know there.',
  why: 'Puppet 4 removed that form, so the template fails. It is an error where some node is certain to reach the name, and otherwise a warning.',
  bad: { 'modules/motd/templates/motd.erb': `Running <%= kernel %>` },
  good: { 'modules/motd/templates/motd.erb': `Running <%= @kernel %>` },
  severity: 'error',
  fix: 'unsafe',
  files: ['manifest', 'erb'],
  create(context) {
    const { analysis, file } = context;
    return onCall(new Set(['inline_template']), ({ node, values }) => {
      for (const value of values) {
        const bareNames = analysis.inlineErbVariables(file, value)?.bareNames ?? [];
        const reach = bareNames.length > 0 ? analysis.reach(file, node) : 'never';
        if (reach === 'never') continue;
        check(context, {
          bareNames: bareNames.map((bare) => ({ ...bare, isCertain: bare.isCertain && reach === 'certain' })),
          isRendered: () => true,
          isSetByCaller: (name) => analysis.variablesAt(file, value.start).some(({ binding }) => binding.name === name),
        });
      }
    });
  },
  checkText(context) {
    let isRendered: boolean | undefined;
    check(context, {
      bareNames: context.analysis.erbVariables(context.file).bareNames,
      isRendered: () =>
        (isRendered ??= callsOfTemplate(context).some(
          ({ reference }) => !reference.computed && reference.use === 'read',
        )),
      isSetByCaller: (name) => callerMaySet(context, name),
    });
  },
  // Only an evaluation can tell that some node takes the branch.
  checkCatalog(context) {
    for (const fault of context.catalog.faults('bareName')) {
      const { name, proven } = fault;
      const help = `a variable of Puppet's is written @${name}, and a function is called with scope.call_function`;
      if (proven) reportFault(context, fault, { message: `the template has no variable or method ${name},`, help });
    }
  },
});

import {
  defineRule,
  type ErbBareName,
  type ErbVariables,
  type Node,
  type Report,
  type SourceFile,
  type TextContext,
} from '@pplint/linter/api';
import { reportFault } from '../catalog/support.ts';
import { insert, unsafeFix } from '../shared/edits.ts';
import { isSiteVariable } from '../shared/site-variables.ts';
import { onCall } from './calls.ts';
import { callerMaySet, callsOfTemplate } from './templates.ts';

interface Template {
  readonly variables: ErbVariables;
  /** Those that have Puppet render it. */
  readonly calls: () => readonly { readonly file: SourceFile; readonly call: Node }[];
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

function check(context: TextContext, template: Template): void {
  const { analysis, project, report } = context;
  const { bareNames, reads } = template.variables;
  if (bareNames.length === 0) return;
  const calls = template.calls();
  const isAlwaysRendered = calls.some(
    ({ file, call }) => analysis.reach(file, call) === 'certain' && !analysis.needsFacts(file, call),
  );
  const isPuppets = (name: string): boolean =>
    name === 'name' ||
    name === 'title' ||
    reads.some((read) => read.name === name) ||
    project.findFact(name) !== undefined ||
    isSiteVariable(context, name) ||
    template.isSetByCaller(name);
  const verdicts = new Map<string, boolean>();
  for (const bare of bareNames) {
    const { name, start, end, isLone, isCertain } = bare;
    if (!verdicts.has(name)) verdicts.set(name, isPuppets(name));
    const isVariable = isLone && verdicts.get(name)!;
    // With no sign of Puppet, a provider or a script may render it, and have variables of its own.
    if ((!isVariable && calls.length + reads.length === 0) || analysis.mayBeTemplateMethod(name)) continue;
    report({ at: { start, end }, ...wordingOf(context, bare, isVariable), unproven: !isCertain || !isAlwaysRendered });
  }
}

export default defineRule({
  name: 'erb_bare_variable',
  presets: ['recommended', 'upgrade'],
  summary: 'An ERB template reads a Puppet variable without `@`, or uses another name that Ruby does not know there.',
  why: 'Puppet 4 removed that form, so the template fails. It is an error where some node is certain to reach the name, and otherwise a warning.',
  mayBeWrong: 'Something other than Puppet may render the template, with variables of its own.',
  bad: { 'modules/motd/templates/motd.erb': `Running <%= kernel %>` },
  good: { 'modules/motd/templates/motd.erb': `Running <%= @kernel %>` },
  severity: 'error',
  fix: 'unsafe',
  fixSafety: 'A template that failed now renders, and `@name` is nil where the variable is not set.',
  files: ['manifest', 'erb'],
  create(context) {
    const { analysis, file } = context;
    return onCall(new Set(['inline_template']), ({ node, values }) => {
      for (const value of values) {
        const variables = analysis.inlineErbVariables(file, value);
        if (!variables) continue;
        check(context, {
          variables,
          calls: () => [{ file, call: node }],
          isSetByCaller: (name) => analysis.variablesAt(file, value.start).some(({ binding }) => binding.name === name),
        });
      }
    });
  },
  checkText(context) {
    check(context, {
      variables: context.analysis.erbVariables(context.file),
      calls: () =>
        callsOfTemplate(context).flatMap(({ file, reference: { computed, use, site } }) =>
          !computed && use === 'read' ? { file, call: site } : [],
        ),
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

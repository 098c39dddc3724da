import {
  defineRule,
  didYouMean,
  perObject,
  type Read,
  type RuleContext,
  type Scope,
  type SourceFile,
  Spellings,
} from '@pplint/linter/api';
import { isUnsetInPlan } from '../bolt/plan-variables.ts';
import { SET_FROM_OUTSIDE } from '../shared/caveats.ts';
import { differOnlyInDigits, isSetBySite } from '../shared/site-variables.ts';
import { CODE_FILES, replaceWith } from './support.ts';

type Surroundings = Pick<RuleContext, 'analysis' | 'project'>;

/** Shorter names are a slip away from too many others. */
const MIN_LENGTH = 4;
const ALWAYS_SET = ['title', 'name', 'facts', 'trusted', 'module_name'];

const namesIn = perObject(({ bindings }: Scope) => new Spellings(bindings.keys()));

/** The nearest name of each scope that the read can see. Undefined if one has variables that we cannot list. */
function nearNames({ analysis, project }: Surroundings, { scope, variable }: Read): string[] | undefined {
  const { name, start } = variable;
  const names: (string | undefined)[] = [...ALWAYS_SET];
  let { node } = scope;
  for (let current: Scope | undefined = scope; current; current = current.parent) {
    const { bindings } = current;
    node = current.node;
    const isSet = (other: string): boolean => (bindings.get(other)?.[0]!.site.end ?? Infinity) <= start;
    names.push(isSet(name) ? name : namesIn(current).nearest(name, isSet));
  }
  if (node.type === 'ClassDefinition' && node.parent) {
    if (project.findClass(node.parent.value).status !== 'found') return undefined;
    names.push(analysis.suggest({ kind: 'variable', name, owner: { kind: 'class', name: node.parent.value } }));
  }
  return names.filter((each) => each !== undefined);
}

/** The name in scope that the read was probably meant for. */
export function meantVariable(context: Surroundings, file: SourceFile, read: Read): string | undefined {
  const { analysis, project } = context;
  const { variable, bindings } = read;
  const { name } = variable;
  if (bindings.length > 0 || name.length < MIN_LENGTH || name.includes('::') || ALWAYS_SET.includes(name))
    return undefined;
  if (project.builtins().fact(name) || analysis.resolveVariable(file, variable).status !== 'unknown') return undefined;
  const names = nearNames(context, read);
  const suggestion = names && !names.includes(name) ? didYouMean(name, names) : undefined;
  return suggestion === undefined || differOnlyInDigits(suggestion, name) ? undefined : suggestion;
}

export default defineRule({
  name: 'misspelled_variable',
  presets: ['recommended'],
  category: 'fault',
  summary: 'A variable is read that nothing sets, and its name is close to one in scope.',
  why: 'Puppet 8 stops at an unknown variable, and Puppet 7 reads it as undef. It could be a fact, so this is a warning.',
  mayBeWrong: SET_FROM_OUTSIDE,
  bad: `class web ($docroot = '/srv') { file { $docrot: ensure => directory } }`,
  good: `class web ($docroot = '/srv') { file { $docroot: ensure => directory } }`,
  files: CODE_FILES,
  create(context) {
    const { analysis, file, report } = context;
    // Without a parameter list, a template has whatever its caller passes.
    if (file.dialect === 'epp' && !file.tree.parameters) return;
    for (const read of analysis.variables(file).reads.values()) {
      const { variable } = read;
      const { name } = variable;
      const suggestion = meantVariable(context, file, read);
      if (suggestion === undefined || (isUnsetInPlan(context, read) && context.isOn('unknown_variable'))) continue;
      if (isSetBySite(context, name) || analysis.reach(file, variable) === 'never') continue;
      report({
        at: variable,
        message: `'$${name}' is not set, and looks like '$${suggestion}'`,
        help: `did you mean '$${suggestion}'?`,
        fix: replaceWith({ start: variable.end - name.length, end: variable.end }, suggestion),
      });
    }
  },
});

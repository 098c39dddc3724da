import { defineRule, type RuleContext } from '@pplint/linter/api';
import { SET_FROM_OUTSIDE } from '../shared/caveats.ts';
import { legacyFact, readFromFacts } from '../shared/facts.ts';
import { SET_BY_PUPPET } from '../shared/free-variables.ts';
import { isAssignedAtTopOf, isSiteVariable } from '../shared/site-variables.ts';
import { isTopScopeName } from '../shared/words.ts';

interface Verdict {
  readonly message: string;
  readonly help: string;
  readonly title: string;
  readonly safety: 'unsafe' | 'suggestion';
}

/** Undefined if `$::name` is known to be no fact, or is a legacy one, which has its own rule. */
function verdictOn(context: RuleContext, name: string): Verdict | undefined {
  const { analysis, file, project } = context;
  if (SET_BY_PUPPET.has(name) && !project.builtins().facts.has(name)) return undefined;
  if (legacyFact(context, name) || isSiteVariable(context, `::${name}`)) return undefined;
  if (isAssignedAtTopOf(analysis, file, name)) return undefined;

  const lookup = `$facts['${name}']`;
  const title = `Use ${lookup}`;
  const fact = project.findFact(name);
  if (fact && fact.kind !== 'legacy') {
    return { message: `fact ${name} is read as a top-scope variable`, help: `use ${lookup}`, title, safety: 'unsafe' };
  }
  return {
    message: `$::${name} may be a fact read as a top-scope variable`,
    help: `if it is a fact, use ${lookup}; if your site sets it, list it in top_scope_variables`,
    title,
    safety: 'suggestion',
  };
}

export default defineRule({
  name: 'top_scope_facts',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  origin: { tool: 'puppet-lint' },
  summary: 'A fact is read as a top-scope variable.',
  why: "`$facts` shows that the value comes from the node. Variables that the main manifest or the ENC sets are left alone; list any others of the site's own in `top_scope_variables`.",
  mayBeWrong: SET_FROM_OUTSIDE,
  bad: `notice($::kernel)`,
  good: `notice($facts['kernel'])`,
  fix: 'unsafe',
  fixSafety: 'If the name is not a fact after all, the value becomes undef.',
  create(context) {
    const verdicts = new Map<string, Verdict | undefined>();
    return {
      Variable(variable, ancestors) {
        if (!isTopScopeName(variable.name)) return;
        const name = variable.name.slice(2);
        if (!verdicts.has(name)) verdicts.set(name, verdictOn(context, name));
        const verdict = verdicts.get(name);
        if (!verdict) return;
        const { message, help, title, safety } = verdict;
        const edits = [readFromFacts(context.file, variable, ancestors.at(-1), [name])];
        context.report({ at: variable, message, help, fix: { title, safety, edits } });
      },
    };
  },
});

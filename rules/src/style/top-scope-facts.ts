import { defineRule } from '@pplint/linter/api';
import { legacyFact, readFromFacts } from '../shared/facts.ts';
import { SET_BY_PUPPET } from '../shared/free-variables.ts';
import { isAssignedAtTopOf, isSiteVariable } from '../shared/site-variables.ts';

export default defineRule({
  name: 'top_scope_facts',
  summary: 'A fact is read as a top-scope variable.',
  why: "`$facts` shows that the value comes from the node. Variables that the main manifest or the ENC sets are left alone; list any others of the site's own in `top_scope_variables`.",
  bad: `notice($::kernel)`,
  good: `notice($facts['kernel'])`,
  fix: 'unsafe',
  create: (context) => ({
    Variable(variable, ancestors) {
      if (variable.name.lastIndexOf('::') !== 0) return;
      const name = variable.name.slice(2);
      const isFromAgent = name.startsWith('client') && SET_BY_PUPPET.has(name);
      if (SET_BY_PUPPET.has(name) && !isFromAgent) return;
      const { analysis, file, project, report } = context;
      if (legacyFact(context, name) || isSiteVariable(context, variable.name)) return;
      if (isAssignedAtTopOf(analysis, file, name)) return;

      const kind = project.findFact(name)?.kind;
      const isFact = isFromAgent || (kind !== undefined && kind !== 'legacy');
      const lookup = `$facts['${name}']`;
      report({
        at: variable,
        message: isFact
          ? `fact ${name} is read as a top-scope variable`
          : `$::${name} may be a fact read as a top-scope variable`,
        help: isFact
          ? `use ${lookup}`
          : `if it is a fact, use ${lookup}; if your site sets it, list it in top_scope_variables`,
        fix: {
          title: `Use ${lookup}`,
          safety: isFact ? 'unsafe' : 'suggestion',
          edits: [readFromFacts(file, variable, ancestors.at(-1), [name])],
        },
      });
    },
  }),
});

import { defineRule } from '@pplint/linter/api';
import { isClassOrDefine } from '../shared/definitions.ts';
import { onFreeVariable } from '../shared/free-variables.ts';
import { isSiteVariable } from '../shared/site-variables.ts';

export default defineRule({
  name: 'variable_scope',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  origin: { tool: 'puppet-lint' },
  summary: 'A class or defined type reads a variable that it does not set, without saying where it comes from.',
  why: 'It is either a top-scope variable or a slip, and the reader cannot tell which.',
  bad: `class motd {\n  notice($datacenter)\n}`,
  good: `class motd {\n  notice($::datacenter)\n}`,
  create: (context) =>
    onFreeVariable(context, ({ variable, owner }) => {
      const { name } = variable;
      // As in puppet-lint, the defaults of parameters are exempt.
      if (!isClassOrDefine(owner) || variable.start < owner.body.start) return;
      if (context.project.builtins().metaparameters.has(name)) return;
      // A variable of a node definition has no qualified name.
      if (isSiteVariable(context, name) && !isSiteVariable(context, `::${name}`)) return;
      context.report({
        at: variable,
        message: `$${name} is not set in ${owner.name.value}`,
        help: `make it a parameter, or say where it comes from: $facts['${name}'], $::${name} or $class::${name}`,
      });
    }),
});

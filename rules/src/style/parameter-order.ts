import { defineRule, type ParameterList } from '@pplint/linter/api';

export default defineRule({
  name: 'parameter_order',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  origin: { tool: 'puppet-lint' },
  summary: 'A required parameter follows one that has a default.',
  why: 'With the required ones first, a reader sees at once what must be given.',
  bad: `define site ($port = 80, $root) {}`,
  good: `define site ($root, $port = 80) {}`,
  create({ report }) {
    const check = ({ parameters }: { parameters: ParameterList | undefined }): void => {
      let afterOptional = false;
      for (const { variable, defaultValue } of parameters?.items ?? []) {
        if (defaultValue) afterOptional = true;
        else if (afterOptional) {
          report({
            at: variable,
            message: `required parameter $${variable.name} follows an optional one`,
            help: 'move it above the parameters that have defaults',
          });
        }
      }
    };
    return { ClassDefinition: check, DefineDefinition: check, PlanDefinition: check };
  },
});

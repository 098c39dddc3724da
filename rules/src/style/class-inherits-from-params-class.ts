import { defineRule } from '@pplint/linter/api';

export default defineRule({
  name: 'class_inherits_from_params_class',
  presets: [],
  origin: { tool: 'puppet-lint' },
  summary: 'A class inherits from a `params` class.',
  why: "Defaults in the module's Hiera data can be looked up, merged and overridden; those in a `params` class cannot.",
  bad: `class ntp ($servers = $ntp::params::servers) inherits ntp::params {}`,
  good: `class ntp (Array[String] $servers) {}`,
  create: ({ report }) => ({
    ClassDefinition({ name, parent }) {
      if (!parent?.value.endsWith('::params')) return;
      report({
        at: parent,
        message: `class ${name.value} inherits from a params class`,
        help: "move the defaults to the module's Hiera data",
      });
    },
  }),
});

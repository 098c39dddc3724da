import { defineRule, type Name, withoutLeadingColons } from '@pplint/linter/api';

function moduleNameOf(name: Name): string | undefined {
  return withoutLeadingColons(name.value).split('::')[0];
}

export default defineRule({
  name: 'inherits_across_namespaces',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  origin: { tool: 'puppet-lint' },
  summary: 'A class inherits from a class of another module.',
  why: "It then depends on that module's inner variables and resources, which any release may change.",
  bad: `class profile::web inherits nginx {}`,
  good: `class profile::web {\n  include nginx\n}`,
  create: ({ report }) => ({
    ClassDefinition({ name, parent }) {
      if (!parent || moduleNameOf(parent) === moduleNameOf(name)) return;
      report({
        at: parent,
        message: `class ${name.value} inherits ${parent.value} from another module`,
        help: 'include or contain it instead',
      });
    },
  }),
});

import { defineRule, layerIn, layerModules } from '@pplint/linter/api';

export default defineRule({
  name: 'role_parameters',
  presets: ['roles-profiles'],
  summary: 'A role has parameters.',
  why: 'A role says what a machine is. What can differ between its machines belongs to a profile.',
  mayBeWrong: 'Where an ENC gives out roles, their parameters may be its form to fill in.',
  bad: `class role::web ($port = 80) { include profile::web }`,
  good: `class role::web { include profile::web }`,
  options: layerModules,
  create: ({ options, project, report }) => ({
    ClassDefinition({ name, parameters }) {
      const first = parameters?.items[0];
      if (!first || layerIn(project, name.value, options) !== 'role') return;
      report({ at: first.variable, message: `the role ${name.value} has parameters`, help: 'move them to a profile' });
    },
  }),
});

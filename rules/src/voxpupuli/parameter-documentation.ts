import { defineRule } from '@pplint/linter/api';
import { describe, onClassOrDefine } from '../shared/definitions.ts';
import { documentationOf } from '../shared/parameter-docs.ts';

export default defineRule({
  name: 'parameter_documentation',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-param-docs' },
  summary: 'A parameter is not documented, is documented twice, or is documented but does not exist.',
  why: 'Editors and the reference documentation show these descriptions. Under `@api private` they may be left out.',
  mayBeWrong: 'The parameter may be described in a form that Puppet Strings does not read.',
  bad: `# @summary Keeps the clock right.\nclass ntp (Array[String] $servers) {}`,
  good: `# @summary Keeps the clock right.\n# @param servers Whom to ask for the time.\nclass ntp (Array[String] $servers) {}`,
  create: ({ file, report }) =>
    onClassOrDefine((node) => {
      const { entries, isPrivate } = documentationOf(file, node);
      const names = new Set(node.type === 'DefineDefinition' ? ['name', 'title'] : []);
      for (const { variable } of node.parameters?.items ?? []) {
        const { name } = variable;
        names.add(name);
        if (isPrivate || entries.has(name)) continue;
        report({
          at: variable,
          message: `parameter $${name} of ${node.name.value} is not documented`,
          help: `add "# @param ${name} …" to the comment above it`,
        });
      }
      for (const [name, places] of entries) {
        if (places.length > 1) {
          for (const at of places)
            report({ at, message: `parameter $${name} is documented more than once`, help: 'keep one description' });
        } else if (!names.has(name)) {
          report({
            at: places[0]!,
            message: `${describe(node)} has no parameter $${name}`,
            help: 'remove or rename this description',
          });
        }
      }
    }),
});

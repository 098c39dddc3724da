import { defineRule } from '@pplint/linter/api';
import { onClassOrDefine } from '../shared/definitions.ts';
import { documentationOf } from '../shared/parameter-docs.ts';
import { assertsPrivate } from '../shared/privacy.ts';

export default defineRule({
  name: 'public_parameter',
  summary: 'A parameter of a public class or defined type has no type or no description.',
  why: 'The parameters are what others write Hiera data against. `@api private` or `assert_private()` exempts a class.',
  bad: `class profile::web ($port) {}`,
  good: `# @param port Where it listens.\nclass profile::web (Integer $port) {}`,
  create: ({ file, report }) =>
    onClassOrDefine((node) => {
      if (!node.parameters?.items.length) return;
      const { entries, isPrivate } = documentationOf(file, node);
      if (isPrivate || assertsPrivate(node)) return;
      for (const { variable, dataType } of node.parameters.items) {
        const lacks = [!dataType && 'type', !entries.has(variable.name) && 'description'].filter(Boolean);
        if (lacks.length === 0) continue;
        report({
          at: variable,
          message: `the public parameter $${variable.name} has no ${lacks.join(' and no ')}`,
          help: `write a type before it, and "# @param ${variable.name} …" above ${node.name.value}`,
        });
      }
    }),
});

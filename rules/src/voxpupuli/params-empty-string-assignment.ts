import { defineRule } from '@pplint/linter/api';
import { onParameter, typeNameOf } from '../shared/definitions.ts';
import { simpleText } from '../shared/words.ts';

export default defineRule({
  name: 'params_empty_string_assignment',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-params_empty_string-check' },
  summary: 'A parameter defaults to the empty string.',
  why: '`undef` says "not set" more plainly, and unlike the empty string it is false in a condition.',
  bad: `class ntp (String $keyfile = '') {}`,
  good: `class ntp (Optional[String[1]] $keyfile = undef) {}`,
  create: ({ report }) =>
    onParameter(({ dataType, variable, defaultValue }) => {
      if (simpleText(defaultValue) !== '') return;
      const type = typeNameOf(dataType);
      if (type !== 'String' && type !== 'Variant') return;
      // `String[0]` says that the empty string is meant.
      if (type === 'String' && dataType?.type === 'Access') return;
      report({
        at: variable,
        message: `parameter $${variable.name} defaults to the empty string`,
        help: 'make it Optional with the default undef, or write String[0] if the empty string is meant',
      });
    }),
});

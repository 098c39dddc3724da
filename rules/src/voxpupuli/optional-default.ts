import { defineRule, type Expression } from '@pplint/linter/api';
import { onParameter, typeNameOf } from '../shared/definitions.ts';

function mayBeUndef(value: Expression): boolean {
  switch (value.type) {
    case 'Undef':
    case 'Variable':
    case 'Call':
    case 'MethodCall':
    case 'Access':
    case 'Selector':
    case 'If':
    case 'Unless':
    case 'Case':
      return true;
    case 'Parenthesized':
      return mayBeUndef(value.expression);
    default:
      return false;
  }
}

export default defineRule({
  name: 'optional_default',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-optional_default-check' },
  summary: 'An `Optional` parameter does not default to `undef`.',
  why: 'Passing `undef` selects the default, so the parameter can hardly ever be undefined. Without a default it is still required.',
  bad: `class ntp (Optional[String] $driftfile = '/var/lib/ntp/drift') {}`,
  good: `class ntp (String $driftfile = '/var/lib/ntp/drift') {}`,
  create: ({ report }) =>
    onParameter(({ dataType, variable, defaultValue }, owner) => {
      if (typeNameOf(dataType) !== 'Optional') return;
      // Hiera may give a class its value.
      if (defaultValue ? mayBeUndef(defaultValue) : owner.type === 'ClassDefinition') return;
      report({
        at: variable,
        message: `Optional parameter $${variable.name} ${defaultValue ? 'defaults to a value' : 'has no default'}`,
        help: 'default to undef, or drop Optional',
      });
    }),
});

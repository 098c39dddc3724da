import { defineRule, isSecretName, isSecretValue, optionsOf, type PuppetType } from '@pplint/linter/api';
import { onParameter } from '../shared/definitions.ts';
import { literalsOf } from './settings.ts';

/** An alias from an absent module could be Sensitive; an Enum or a path is no secret. */
function takesOnlyPlainText(type: PuppetType): boolean {
  const kinds = optionsOf(type).map(({ kind }) => kind);
  return (
    (kinds.includes('string') || kinds.includes('any')) && !kinds.includes('sensitive') && !kinds.includes('unknown')
  );
}

export default defineRule({
  name: 'secret_not_sensitive',
  presets: ['security'],
  category: 'fault',
  summary: 'A parameter that holds a secret does not take the type `Sensitive`.',
  why: 'A plain string shows in logs, reports and PuppetDB.',
  mayBeWrong: "It goes by the parameter's name, and the value may be no secret.",
  bad: `class shop (String $db_password) {}`,
  good: `class shop (Sensitive[String] $db_password) {}`,
  create: ({ analysis, report }) =>
    onParameter(({ variable, dataType, defaultValue }) => {
      if (!isSecretName(variable.name)) return;
      if (dataType && !takesOnlyPlainText(analysis.resolveType(dataType))) return;
      const isPath =
        defaultValue?.type === 'String' && defaultValue.value.includes('/') && !isSecretValue(defaultValue.value);
      // As `pass` is in fstab.
      const isCount = literalsOf(defaultValue).some(({ text }) => /^\d$/.test(text));
      if (isPath || isCount || (defaultValue?.type === 'Boolean' && defaultValue.value)) return;
      report({
        at: variable,
        message: `$${variable.name} looks like a secret, but is not Sensitive`,
        help: "type it Sensitive[String], and set convert_to: Sensitive in Hiera's lookup_options",
      });
    }),
});

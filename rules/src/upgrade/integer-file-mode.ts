import { defineRule, type Expression, type NumberLiteral } from '@pplint/linter/api';
import { replace, unsafeFix } from '../shared/edits.ts';
import { resourceTypeOf } from '../shared/resources.ts';
import { simpleText } from '../shared/words.ts';

const MODE_NAME = /(mode|umask|perms|permissions)$/;

/** The numbers that the expression can give directly. */
function numbersIn(value: Expression | undefined): NumberLiteral[] {
  if (value?.type === 'Selector') return value.entries.flatMap((entry) => numbersIn(entry.value));
  return value?.type === 'Number' ? [value] : [];
}

export default defineRule({
  name: 'integer_file_mode',
  presets: ['upgrade'],
  category: 'fault',
  summary: 'A file mode is a number.',
  why: 'Puppet 3 kept the digits as written. Now `0644` is the Integer 420, which `file` refuses and a template writes out as `420`.',
  mayBeWrong: 'A parameter that is named like a mode may want a number.',
  bad: `File { mode => 0644 }`,
  good: `File { mode => '0644' }`,
  fix: 'unsafe',
  fixSafety: 'The value changes from a number to a string.',
  create({ analysis, file, report }) {
    const reported = new Set<NumberLiteral>();
    const flag = (number: NumberLiteral): void => {
      if (reported.has(number)) return;
      reported.add(number);
      const { raw } = number;
      const mode = /^[0-7]+$/.test(raw) ? `'${/^[1-7]..$/.test(raw) ? '0' : ''}${raw}'` : undefined;
      report({
        at: number,
        message: `mode ${raw} is a number since Puppet 4, not a string of digits`,
        help: `write ${mode ?? "it like '0644'"}`,
        fix: mode ? unsafeFix(`Write ${mode}`, replace(number, mode)) : undefined,
      });
    };
    // Outside a file resource, only a leading zero shows that the digits are a mode.
    const checkNamed = (name: string | undefined, value: Expression | undefined): void => {
      for (const number of numbersIn(value))
        if (/^0[0-7]{2,4}$/.test(number.raw) && MODE_NAME.test(name ?? '')) flag(number);
    };
    const sourcesOf = (value: Expression): (Expression | undefined)[] =>
      value.type === 'Variable'
        ? (analysis.variables(file).reads.get(value)?.bindings ?? []).map(({ site, value: assigned }) =>
            site.type === 'Parameter' && !site.dataType ? site.defaultValue : assigned,
          )
        : [value];

    return {
      Attribute({ name, value }, ancestors) {
        const type = resourceTypeOf(ancestors.findLast((node) => node.type !== 'ResourceBody'));
        if (name.value === 'mode' && (type === 'file' || type === 'concat'))
          sourcesOf(value).flatMap(numbersIn).forEach(flag);
        else checkNamed(name.value, value);
      },
      Entry: ({ key, value }) => checkNamed(simpleText(key), value),
      Assignment: ({ left, right }) => checkNamed(left.type === 'Variable' ? left.name : undefined, right),
      Parameter({ dataType, variable, defaultValue }) {
        if (!dataType) checkNamed(variable.name, defaultValue);
      },
    };
  },
});

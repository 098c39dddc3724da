import { defineRule } from '@pplint/linter/api';
import { RESTS_ON_ASSUMPTION } from '../shared/caveats.ts';
import { reportRefusals } from './support.ts';

export default defineRule({
  name: 'invalid_operation',
  presets: ['recommended'],
  summary:
    'An operator, index or selector is given a value that it cannot take, such as undef or a String for a number.',
  why: 'The catalog does not compile. Puppet 7 converts a String of digits to a number, so that is an error only where `puppet_version` is 8.',
  mayBeWrong: RESTS_ON_ASSUMPTION,
  bad: `$release = '22.04'\nif $release >= 20 {\n  notice('recent')\n}`,
  good: `$release = '22.04'\nif versioncmp($release, '20') >= 0 {\n  notice('recent')\n}`,
  severity: 'error',
  checkCatalog: (context) => reportRefusals(context, 'operation'),
});

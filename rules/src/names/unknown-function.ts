import { defineRule } from '@pplint/linter/api';
import { reportMissingInCatalog } from '../catalog/computed-names.ts';
import { reportMissingNames } from './missing-names.ts';
import { CODE_FILES } from './support.ts';

export default defineRule({
  name: 'unknown_function',
  summary: 'A function is called that neither Puppet nor any module provides.',
  why: 'The catalog does not compile. While some module is not installed, a name that it could supply is not reported, unless it is a slip away from a built-in one.',
  bad: `$text = ['a', 'b'].jion(',')`,
  good: `$text = ['a', 'b'].join(',')`,
  severity: 'error',
  files: CODE_FILES,
  onBrokenCode: true,
  create: (context) =>
    reportMissingNames(context, 'function', ({ name }) =>
      // The syntax check has a better message for it.
      name === 'import' ? undefined : { message: `function '${name}' does not exist` },
    ),
  checkCatalog: (context) => reportMissingInCatalog(context, 'unknownFunction'),
});

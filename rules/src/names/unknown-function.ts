import { defineRule } from '@pplint/linter/api';
import { reportMissingInCatalog } from '../catalog/computed-names.ts';
import { reportMissingNames } from './missing-names.ts';
import { CODE_FILES } from './support.ts';

/** Of a URI and of a Deferred. They are read as methods. */
const ATTRIBUTES = /^(?:scheme|userinfo|host|port|path|query|fragment|opaque|name|arguments)$/;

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
    reportMissingNames(context, 'function', ({ name, site }) => {
      // The syntax check has a better message for `import`.
      const isOther = name === 'import' || (site.type === 'MethodCall' && ATTRIBUTES.test(name));
      return isOther ? undefined : { message: `function '${name}' does not exist` };
    }),
  checkCatalog: (context) => reportMissingInCatalog(context, 'unknownFunction'),
});

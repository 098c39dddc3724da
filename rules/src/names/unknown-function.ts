import { defineRule, type RuleContext } from '@pplint/linter/api';
import { reportMissingInCatalog } from '../catalog/computed-names.ts';
import { UNSEEN_MODULES } from '../shared/caveats.ts';
import { reportMissingNames } from './missing-names.ts';
import { CALLING_FILES } from './support.ts';

/** Of a URI and of a Deferred. They are read as methods. */
const ATTRIBUTES = /^(?:scheme|userinfo|host|port|path|query|fragment|opaque|name|arguments)$/;

/** The same for Bolt's targets, results, resources and futures. */
const OF_BOLT = new Set(
  `action add_event attributes catalog config count desired_state error error_set events features filter_set find first
  message names ok ok_set overwrite_desired_state overwrite_state password plugin_hooks protocol reference report
  resources results safe_name sensitive set_desired_state set_state state status stderr stdout target target_alias
  targets title to_data transport transport_config uri user value details issue_code kind msg`.split(/\s+/),
);

/** Plans hand such objects to functions too. */
const isAttribute = ({ file }: RuleContext, name: string): boolean =>
  ATTRIBUTES.test(name) ||
  (OF_BOLT.has(name) && (file.dialect === 'plan' || file.tree.statements[0]?.type === 'FunctionDefinition'));

export default defineRule({
  name: 'unknown_function',
  presets: ['recommended'],
  summary: 'A function is called that neither Puppet nor any module provides.',
  why: 'The catalog does not compile. While some module is not installed, a name that it could supply is not reported, unless it is a slip away from a built-in one.',
  mayBeWrong: UNSEEN_MODULES,
  bad: `$text = ['a', 'b'].jion(',')`,
  good: `$text = ['a', 'b'].join(',')`,
  severity: 'error',
  files: CALLING_FILES,
  onBrokenCode: true,
  create: (context) =>
    reportMissingNames(context, 'function', ({ name, site }) => {
      // The syntax check has a better message for `import`.
      const isOther = name === 'import' || (site.type === 'MethodCall' && isAttribute(context, name));
      return isOther ? undefined : { message: `function '${name}' does not exist` };
    }),
  checkCatalog: (context) => reportMissingInCatalog(context, 'unknownFunction'),
});

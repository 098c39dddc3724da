import { defineRule } from '@pplint/linter/api';
import { UNSEEN_FUNCTION } from '../shared/caveats.ts';
import { replace, unsafeFix } from '../shared/edits.ts';
import { isOwnFunction, onCall } from './calls.ts';

// prettier-ignore
const NAMESPACED: ReadonlySet<string> = new Set([
  'batch_escape', 'ensure_packages', 'fqdn_rand_string', 'fqdn_rotate', 'has_interface_with', 'has_ip_address',
  'has_ip_network', 'merge', 'os_version_gte', 'parsehocon', 'powershell_escape', 'seeded_rand', 'seeded_rand_string',
  'shell_escape', 'to_json', 'to_json_pretty', 'to_python', 'to_ruby', 'to_toml', 'to_yaml', 'type_of',
  'validate_domain_name', 'validate_email_address',
]);

export default defineRule({
  name: 'namespaced_stdlib_function',
  presets: ['upgrade'],
  summary: 'A function that stdlib 9 moved to `stdlib::` is called by its old name.',
  why: 'The old name is deprecated. The fix is held back while the installed stdlib lacks the new one.',
  mayBeWrong: UNSEEN_FUNCTION,
  bad: `ensure_packages(['curl'])`,
  good: `stdlib::ensure_packages(['curl'])`,
  fix: 'unsafe',
  fixSafety: 'The new name needs stdlib 9 on every server.',
  files: ['manifest', 'plan', 'epp'],
  create: (context) =>
    onCall(NAMESPACED, ({ name, nameRange }) => {
      if (isOwnFunction(context, name)) return;
      const { project, report } = context;
      const newName = `stdlib::${name}`;
      const isTooOld = project.module('stdlib') !== undefined && project.findRubyFunction(newName).status !== 'found';
      report({
        at: nameRange,
        message: `${name}() is ${newName}() in stdlib 9`,
        help: isTooOld ? 'upgrade stdlib first, since the installed one lacks the new name' : `call ${newName}()`,
        fix: isTooOld ? undefined : unsafeFix(`Call ${newName}()`, replace(nameRange, newName)),
      });
    }),
});

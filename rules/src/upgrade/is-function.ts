import { defineRule } from '@pplint/linter/api';
import { UNSEEN_FUNCTION } from '../shared/caveats.ts';
import { asOperand, inPlaceOf, isOwnFunction, onCall, rewriteCall } from './calls.ts';
import { FLOAT_LIKE, INTEGER_LIKE, NUMERIC_LIKE } from './data-types.ts';

const TYPES: ReadonlyMap<string, string> = new Map([
  ['is_absolute_path', 'Stdlib::Absolutepath'],
  ['is_array', 'Array'],
  ['is_bool', 'Boolean'],
  ['is_domain_name', 'Stdlib::Fqdn'],
  ['is_email_address', 'Stdlib::Email'],
  ['is_float', FLOAT_LIKE],
  ['is_hash', 'Hash'],
  ['is_integer', INTEGER_LIKE],
  ['is_ip_address', 'Stdlib::IP::Address'],
  ['is_ipv4_address', 'Stdlib::IP::Address::V4'],
  ['is_ipv6_address', 'Stdlib::IP::Address::V6'],
  ['is_mac_address', 'Stdlib::MAC'],
  ['is_numeric', NUMERIC_LIKE],
  ['is_string', 'String'],
]);

export default defineRule({
  name: 'is_function',
  presets: ['upgrade'],
  category: 'fault',
  summary: "One of stdlib's old `is_*()` functions is called.",
  why: "stdlib 9 removed them, since `=~` matches a value against a data type. Note that `is_string('80')` was false, while `'80' =~ String` is true.",
  mayBeWrong: UNSEEN_FUNCTION,
  bad: `if is_array($servers) {\n  include ntp\n}`,
  good: `if $servers =~ Array {\n  include ntp\n}`,
  fix: 'unsafe',
  fixSafety: 'The data type does not accept exactly the values that the function did.',
  files: ['manifest', 'plan', 'epp'],
  create: (context) =>
    onCall(TYPES, (call) => {
      const { name, node, parent, values } = call;
      if (isOwnFunction(context, name)) return;
      const type = TYPES.get(name)!;
      const match = values.length === 1 ? `${asOperand(context.file, values[0]!)} =~ ${type}` : undefined;
      context.report({
        at: call.nameRange,
        message: `${name}() is removed in stdlib 9`,
        help: `use VALUE =~ ${type}`,
        fix: rewriteCall(context.file, call, 'Match the data type', match && inPlaceOf(node, parent, match)),
      });
    }),
});

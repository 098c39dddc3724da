import { defineRule, type Expression, type RuleContext, type SourceFile } from '@pplint/linter/api';
import { UNSEEN_FUNCTION } from '../shared/caveats.ts';
import { typeNameOf } from '../shared/definitions.ts';
import { indentAt, isBlank, lineBefore, sourceOf } from '../shared/edits.ts';
import { flatten } from '../shared/words.ts';
import { asOperand, isOwnFunction, type NamedCall, onCall, rewriteCall } from './calls.ts';
import { INTEGER_LIKE, NUMERIC_LIKE } from './data-types.ts';
import { mayBeArray } from './value-kinds.ts';

interface Check {
  /** The type to recommend. */
  readonly best: string;
  /** Where it differs, the type that accepts what the function did. */
  readonly same?: string;
  /** The function also took an array of such values. */
  readonly takesArray?: boolean;
}

const TYPES: ReadonlyMap<string, Check> = new Map([
  ['validate_absolute_path', { best: 'Stdlib::Absolutepath', takesArray: true }],
  ['validate_array', { best: 'Array' }],
  ['validate_bool', { best: 'Boolean' }],
  ['validate_hash', { best: 'Hash' }],
  ['validate_integer', { best: 'Integer', same: INTEGER_LIKE, takesArray: true }],
  ['validate_ip_address', { best: 'Stdlib::IP::Address' }],
  ['validate_ipv4_address', { best: 'Stdlib::IP::Address::V4' }],
  ['validate_ipv6_address', { best: 'Stdlib::IP::Address::V6' }],
  ['validate_legacy', { best: 'the one in its first argument' }],
  ['validate_numeric', { best: 'Numeric', same: NUMERIC_LIKE, takesArray: true }],
  ['validate_re', { best: 'Pattern[…] or Enum[…]' }],
  ['validate_slength', { best: 'String[MIN, MAX]' }],
  ['validate_string', { best: 'String', same: 'Optional[String]' }],
]);

function matchAssertion(file: SourceFile, [value, patterns, message]: readonly Expression[]): string | undefined {
  if (!value || !patterns) return undefined;
  const list = flatten(patterns);
  // A variable may hold one pattern or several.
  if (list.length === 0 || !list.every(({ type }) => type === 'String' || type === 'InterpolatedString'))
    return undefined;
  const type = `Pattern[${list.map((pattern) => sourceOf(file, pattern)).join(', ')}]`;
  return message
    ? `unless ${asOperand(file, value)} =~ ${type} { fail(${sourceOf(file, message)}) }`
    : `assert_type(${type}, ${sourceOf(file, value)})`;
}

function legacyAssertion(file: SourceFile, [type, , value]: readonly Expression[]): string | undefined {
  return typeNameOf(type) && value && `assert_type(${sourceOf(file, type!)}, ${sourceOf(file, value)})`;
}

function assertions(context: RuleContext, { name, node, values, parent }: NamedCall): string | undefined {
  const { file } = context;
  if (values.length === 0 || node.lambda || (parent?.type !== 'Block' && parent?.type !== 'Program')) return undefined;
  if (name === 'validate_re') return matchAssertion(file, values);
  if (name === 'validate_legacy') return legacyAssertion(file, values);
  // Their further arguments are bounds or the like, not more values.
  if (name === 'validate_slength') return undefined;
  if (values.length > 1 && (name === 'validate_integer' || name === 'validate_numeric')) return undefined;
  const { best, same = best, takesArray } = TYPES.get(name)!;
  const typeFor = (value: Expression): string =>
    takesArray && mayBeArray(context, value) ? `Variant[${same}, Array[${same}]]` : same;
  const separator = isBlank(lineBefore(file, node.start)) ? `\n${indentAt(file, node.start)}` : ' ';
  return values.map((value) => `assert_type(${typeFor(value)}, ${sourceOf(file, value)})`).join(separator);
}

export default defineRule({
  name: 'validate_function',
  presets: ['upgrade'],
  category: 'fault',
  summary: "One of stdlib's old `validate_*()` functions is called.",
  why: 'stdlib 9 removed them, and deprecated `validate_legacy()`. A data type on the parameter does the same and documents it. The fix writes an `assert_type()` in place of the call.',
  mayBeWrong: UNSEEN_FUNCTION,
  bad: `class ntp ($servers) {\n  validate_array($servers)\n}`,
  good: `class ntp (Array $servers) {}`,
  fix: 'unsafe',
  fixSafety: 'The data type does not accept exactly the values that the function did.',
  create: (context) =>
    onCall(TYPES, (call) => {
      const { name } = call;
      if (isOwnFunction(context, name)) return;
      context.report({
        at: call.nameRange,
        message: `${name}() is ${name === 'validate_legacy' ? 'deprecated' : 'removed'} in stdlib 9`,
        help: `give the parameter a data type (${TYPES.get(name)!.best}), or use assert_type()`,
        fix: rewriteCall(context.file, call, 'Check the data type', assertions(context, call)),
      });
    }),
});

import { defineRule, type SourceFile } from '@pplint/linter/api';
import { UNSEEN_FUNCTION } from '../shared/caveats.ts';
import { sourceOf } from '../shared/edits.ts';
import { simpleText } from '../shared/words.ts';
import { asOperand, inPlaceOf, isOwnFunction, type NamedCall, onCall, rewriteCall } from './calls.ts';

interface Successor {
  readonly advice: string;
  readonly rewrite?: (file: SourceFile, call: NamedCall) => string | undefined;
}

function renamed(name: string): Successor {
  return {
    advice: `${name}()`,
    rewrite: (file, { values }) => `${name}(${values.map((value) => sourceOf(file, value)).join(', ')})`,
  };
}

function hasKey(file: SourceFile, { node, parent, values: [hash, key] }: NamedCall): string | undefined {
  return hash && key && inPlaceOf(node, parent, `${asOperand(file, key)} in ${asOperand(file, hash)}`);
}

function dig(file: SourceFile, { values: [data, path, fallback] }: NamedCall): string | undefined {
  if (!data || !path) return undefined;
  const keys =
    path.type === 'Array'
      ? path.elements.map((key) => sourceOf(file, key))
      : simpleText(path)
          ?.match(/^[a-z_][\w-]*(\/[a-z_][\w-]*)*$/i)?.[0]
          .split('/')
          .map((key) => `'${key}'`);
  if (!keys?.length) return undefined;
  const found = `dig(${[sourceOf(file, data), ...keys].join(', ')})`;
  return fallback ? `${found}.lest || { ${sourceOf(file, fallback)} }` : found;
}

/** Those that Puppet itself took over, such as `join` and `upcase`, need no change. */
const SUCCESSORS: ReadonlyMap<string, Successor> = new Map([
  ['dig44', { advice: 'dig() or get()', rewrite: dig }],
  ['has_key', { advice: 'KEY in HASH, which ignores the case of a string', rewrite: hasKey }],
  ['hash', renamed('Hash')],
  ['is_function_available', { advice: 'a dependency in metadata.json instead of the test' }],
  ['private', renamed('assert_private')],
  ['sprintf_hash', renamed('sprintf')],
  [
    'try_get_value',
    { advice: 'dig() or get()', rewrite: (file, call) => (call.values.length < 4 ? dig(file, call) : undefined) },
  ],
  ['type3x', { advice: 'a match against a data type, as in VALUE =~ String' }],
]);

export default defineRule({
  name: 'removed_stdlib_function',
  presets: ['upgrade'],
  category: 'fault',
  summary: 'A function that stdlib 9 removed is called.',
  why: 'Puppet 8 needs stdlib 9, where the call fails. `validate_function` and `is_function` cover the type checks.',
  mayBeWrong: UNSEEN_FUNCTION,
  bad: `if has_key($users, 'root') {\n  include sudo\n}`,
  good: `if 'root' in $users {\n  include sudo\n}`,
  fix: 'unsafe',
  fixSafety: 'The replacement differs at the edges, as `in` does by ignoring case.',
  files: ['manifest', 'plan', 'epp'],
  create: (context) =>
    onCall(SUCCESSORS, (call) => {
      if (isOwnFunction(context, call.name)) return;
      const { advice, rewrite } = SUCCESSORS.get(call.name)!;
      context.report({
        at: call.nameRange,
        message: `${call.name}() is removed in stdlib 9`,
        help: `use ${advice}`,
        fix: rewriteCall(context.file, call, `Replace ${call.name}()`, rewrite?.(context.file, call)),
      });
    }),
});

import { defineRule } from '@pplint/linter/api';
import { sourceOf } from '../shared/edits.ts';
import { onCall, rewriteCall } from './calls.ts';

const MERGES: ReadonlyMap<string, string | undefined> = new Map([
  ['hiera', undefined],
  ['hiera_array', 'unique'],
  ['hiera_hash', 'hash'],
  ['hiera_include', 'unique'],
]);

function toLookup(name: string, merge: string | undefined, key: string, fallback: string | undefined): string {
  const options = [merge && `'merge' => '${merge}'`, fallback && `'default_value' => ${fallback}`].filter(Boolean);
  const lookup = options.length > 0 ? `lookup(${key}, { ${options.join(', ')} })` : `lookup(${key})`;
  return name === 'hiera_include' ? `${lookup}.include` : lookup;
}

export default defineRule({
  name: 'hiera_function',
  presets: ['upgrade'],
  summary: '`hiera()`, `hiera_array()`, `hiera_hash()` or `hiera_include()` is called.',
  why: "They are deprecated, and ignore modules' data and `lookup_options`.",
  bad: `$servers = hiera('ntp_servers', [])`,
  good: `$servers = lookup('ntp_servers', { 'default_value' => [] })`,
  fix: 'unsafe',
  fixSafety: "`lookup()` also sees modules' data and heeds `lookup_options`.",
  files: ['manifest', 'plan', 'epp'],
  create: ({ file, project, report }) =>
    onCall(MERGES, (call) => {
      const { name, node, values } = call;
      const [key, fallback, level] = values.map((value) => sourceOf(file, value));
      // lookup() cannot add a level to the hierarchy. With a lambda, that level is the second argument.
      const addsLevel = (node.lambda ? fallback : level) !== undefined;
      // Hiera 3's `deep` lets the lower level win, which no merge of lookup() does.
      const behavior = name === 'hiera_hash' ? project.hiera.config()?.mergeBehavior : undefined;
      const merge = behavior === 'deeper' ? 'deep' : MERGES.get(name);
      const isFixable =
        key !== undefined && behavior !== 'deep' && !addsLevel && !(node.lambda && name === 'hiera_include');
      report({
        at: call.nameRange,
        message: `${name}() is deprecated`,
        help: addsLevel
          ? 'use lookup(), and put the extra level in hiera.yaml'
          : `use ${toLookup(name, merge, 'KEY', fallback && 'DEFAULT')}`,
        fix: rewriteCall(file, call, 'Use lookup()', isFixable ? toLookup(name, merge, key, fallback) : undefined),
      });
    }),
});

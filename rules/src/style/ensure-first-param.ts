import { defineRule } from '@pplint/linter/api';
import { safeFix, unsafeFix } from '../shared/edits.ts';
import { canSwapEnds } from '../shared/evaluation-order.ts';
import { attributeOf, resourceTypeOf } from '../shared/resources.ts';
import { swapAttributes } from '../shared/swap-attributes.ts';

export default defineRule({
  name: 'ensure_first_param',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  origin: { tool: 'puppet-lint' },
  summary: '`ensure` is not the first attribute of a resource.',
  why: 'It decides what the other attributes mean, so readers look for it first.',
  bad: `file { '/etc/motd':\n  owner  => 'root',\n  ensure => file,\n}`,
  good: `file { '/etc/motd':\n  ensure => file,\n  owner  => 'root',\n}`,
  fix: 'safe',
  fixSafety:
    'The order of attributes means nothing to the agent. Where a value could depend on the order of evaluation, the fix is unsafe.',
  create: ({ file, report }) => ({
    ResourceBody(body, ancestors) {
      const ensure = attributeOf(body, 'ensure');
      const first = ensure && body.attributes.find(({ name }) => name.value !== '*');
      if (!ensure || !first || first === ensure || resourceTypeOf(ancestors.at(-1)) === 'class') return;
      const edits = swapAttributes(file, first, ensure);
      const passed = body.attributes.slice(body.attributes.indexOf(first), body.attributes.indexOf(ensure) + 1);
      // Puppet evaluates attributes in their order.
      const toFix = canSwapEnds(passed.map(({ value }) => value)) ? safeFix : unsafeFix;
      report({
        at: ensure.name,
        message: 'ensure is not the first attribute',
        help: 'move it to the top',
        fix: edits && toFix('Put ensure first', ...edits),
      });
    },
  }),
});

import { defineRule } from '@pplint/linter/api';
import { isClassOrDefine } from '../shared/definitions.ts';
import { simpleText } from '../shared/words.ts';

export default defineRule({
  name: 'lookup_in_parameter',
  presets: ['voxpupuli'],
  origin: { tool: 'puppet-lint-lookup_in_parameter-check' },
  summary: 'The default of a parameter calls `lookup()`.',
  why: 'Puppet already looks class parameters up in Hiera, and a second key hides where the value comes from.',
  bad: `class ntp ($servers = lookup('ntp_servers')) {}`,
  good: `class ntp ($servers = ['pool.ntp.org']) {}`,
  create: ({ definition, report }) => ({
    Call(node) {
      if (simpleText(node.callee) !== 'lookup') return;
      const owner = definition();
      if (!isClassOrDefine(owner) || node.start > owner.body.start) return;
      report({
        at: node.callee,
        message: 'lookup() is the default of a parameter',
        help: "set the parameter's own key in Hiera, or look the value up in the body",
      });
    },
  }),
});

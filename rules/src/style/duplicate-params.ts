import { defineRule, type Name } from '@pplint/linter/api';
import { isInResourceBody } from '../shared/resources.ts';

export default defineRule({
  name: 'duplicate_params',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  origin: { tool: 'puppet-lint', severity: 'error' },
  category: 'fault',
  summary: 'A resource sets the same attribute twice.',
  why: 'Puppet refuses to compile the resource.',
  mayBeWrong: 'A key that is repeated in a hash among the attributes does not stop Puppet 7.',
  bad: `file { '/etc/motd':\n  owner => 'root',\n  owner => 'adm',\n}`,
  good: `file { '/etc/motd':\n  owner => 'root',\n  group => 'adm',\n}`,
  create({ report }) {
    const check = (names: readonly Name[]): void => {
      const seen = new Map<string, Name>();
      for (let index = 0; index < names.length; index++) {
        const name = names[index]!;
        const first = seen.get(name.value);
        if (!first) seen.set(name.value, name);
        else {
          report({
            at: name,
            message: `${name.value} is set twice`,
            help: 'keep one of them',
            related: [{ at: first, message: 'first set here' }],
          });
        }
      }
    };
    return {
      ResourceBody({ attributes }) {
        if (attributes.length > 1) check(attributes.map(({ name }) => name));
      },
      Hash({ entries }, ancestors) {
        if (entries.length < 2 || !isInResourceBody(ancestors)) return;
        check(entries.map(({ key }) => key).filter((key) => key.type === 'Name'));
      },
    };
  },
});

import { autoloadFile, defineRule, withoutLeadingColons } from '@pplint/linter/api';
import { describe, onClassOrDefine } from '../shared/definitions.ts';

export default defineRule({
  name: 'autoloader_layout',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  origin: { tool: 'puppet-lint', severity: 'error' },
  summary: 'A class or defined type is not in the file that its name calls for.',
  why: "Puppet and people both look for `a::b` in `a/manifests/b.pp`. With the option `relative`, the name of the module's directory does not count.",
  mayBeWrong: 'Puppet also finds `a::b::c` in `a/manifests/b.pp`, and any class in the main manifest.',
  bad: { 'modules/ntp/manifests/setup.pp': 'class ntp::config {}' },
  good: { 'modules/ntp/manifests/config.pp': 'class ntp::config {}' },
  options: { relative: false },
  create: ({ file, module, options, report }) =>
    onClassOrDefine((node) => {
      const name = withoutLeadingColons(node.name.value);
      const [moduleName] = name.split('::', 1);
      const inModule = `/${autoloadFile('class', name)}`;
      if (file.path.endsWith(`/${moduleName}${inModule}`)) return;
      // A module checked out on its own is seldom in a directory of its name.
      if (file.path.endsWith(inModule) && (options.relative || module()?.name === moduleName)) return;
      report({
        at: node.name,
        message: `${describe(node)} is not in the file that its name calls for`,
        help: `move it to ${moduleName}${inModule}, or rename it`,
      });
    }),
});

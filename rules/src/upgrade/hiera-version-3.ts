import { defineRule, toVersion5 } from '@pplint/linter/api';
import { layerOf } from '../hiera/layer.ts';
import { unsafeFix } from '../shared/edits.ts';

export default defineRule({
  name: 'hiera_version_3',
  presets: ['upgrade'],
  summary: '`hiera.yaml` is of version 3.',
  why: "Only the server's global file may still have that version, and it is deprecated there. In an environment or a module, Puppet 7 ignores the file and Puppet 8 refuses it.",
  mayBeWrong: 'The file may serve a tool that still reads only version 3.',
  category: 'fault',
  bad: {
    'hiera.yaml': `:backends: [yaml]\n:yaml:\n  :datadir: /etc/puppetlabs/hieradata\n:hierarchy:\n  - "nodes/%{::trusted.certname}"\n  - common\n`,
  },
  good: {
    'hiera.yaml': `version: 5\nhierarchy:\n  - name: yaml\n    data_hash: yaml_data\n    datadir: "/etc/puppetlabs/hieradata"\n    paths:\n      - "nodes/%{::trusted.certname}.yaml"\n      - "common.yaml"\n`,
  },
  fix: 'unsafe',
  fixSafety:
    'Every lookup searches the same files, but Hiera 3 itself cannot read the result, and at the root of an environment Puppet begins to use the file.',
  files: ['hieraConfig'],
  checkText(context) {
    const { file, project, report } = context;
    const conversion = toVersion5(project, file);
    if (!conversion) return;
    const { at } = conversion;
    const message = 'this hiera.yaml is of version 3';
    const module = layerOf(context);
    if (module && project.hiera.config(module)?.path === file.path)
      report({
        at,
        message,
        help: "convert it by hand: Puppet reads none of this module's data today, and then would",
      });
    else if ('obstacles' in conversion)
      report({ at, message: `${message}, and cannot be converted as it is`, help: conversion.obstacles.join('; ') });
    else
      report({ at, message, help: 'convert it to version 5', fix: unsafeFix('Convert to version 5', conversion.edit) });
  },
});

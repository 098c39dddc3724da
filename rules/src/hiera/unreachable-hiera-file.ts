import { defineRule, whyNoNodeReads } from '@pplint/linter/api';
import { EXAMPLE_CONFIG, layerOf } from './layer.ts';

export default defineRule({
  name: 'unreachable_hiera_file',
  presets: ['recommended'],
  category: 'fault',
  summary: 'No level of the hierarchy can reach a data file, whatever the facts are.',
  why: 'Its values apply to no node. The file is in the wrong folder or has the wrong extension, or its level was removed.',
  mayBeWrong: 'Another tool, or a `hiera.yaml` that only the server has, may read the file.',
  bad: { 'hiera.yaml': EXAMPLE_CONFIG, 'data/common.yml': 'ntp::servers: []\n' },
  good: { 'hiera.yaml': EXAMPLE_CONFIG, 'data/common.yaml': 'ntp::servers: []\n' },
  files: ['hieraData'],
  checkText(context) {
    const { file, project, report } = context;
    const { hiera } = project;
    const config = hiera.config(layerOf(context));
    if (!config || hiera.sourcesAt(file.path).length > 0 || !whyNoNodeReads(project, file.path)) return;
    const [first] = hiera.entries(file.path)?.values() ?? [];
    if (!first) return;
    const extension = /\.\w+$/.exec(file.path)![0];
    const paths = config.levels.flatMap((level) => level.paths.map(({ text }) => text));
    const isOddExtension = paths.length > 0 && paths.every((path) => /\.\w+$/.test(path) && !path.endsWith(extension));
    report({
      at: first.key,
      message: 'no level of hiera.yaml reaches this file',
      help: isOddExtension
        ? `no path in the hierarchy ends in ${extension}`
        : 'move it to a path of the hierarchy, add a level, or delete it',
    });
  },
});

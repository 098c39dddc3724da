import { defineRule } from '@pplint/linter/api';
import { fieldOf } from '@pplint/linter/shared-logic';
import { EXAMPLE_CONFIG, layerOf } from './layer.ts';
import { misspeltPaths } from './misspelt-paths.ts';

export default defineRule({
  name: 'invalid_hiera_config',
  summary: '`hiera.yaml` has a mistake.',
  why: 'Puppet refuses a malformed `hiera.yaml`, and then no node gets a catalog. A level whose path fits no file is skipped without a word.',
  bad: { 'hiera.yaml': 'version: 5\nhierarchy:\n  - name: Common\n    paths: common.yaml\n' },
  good: { 'hiera.yaml': EXAMPLE_CONFIG },
  severity: 'error',
  files: ['hieraConfig'],
  checkText(context) {
    const { file, project, report } = context;
    const layer = layerOf(context);
    const config = project.hiera.config(layer);
    if (config?.path !== file.path) return;
    for (const { start, end, message } of config.problems) report({ at: { start, end }, message });
    if (config.problems.length > 0) return;
    const root = project.data(file.path)?.root;
    if (config.version === 3 && layer) {
      const at = fieldOf(root, 'version') ?? file.lines.rangeOf(file.lines.lineAt(root?.start ?? 0));
      report({
        at,
        message: "Puppet does not use a module's hiera.yaml of version 3",
        help: 'convert it to version 5',
        unproven: true,
      });
    }
    for (const each of misspeltPaths(project, layer)) report(each);
    for (const level of config.levels) {
      const backend =
        level.isReadable || level.backend.includes('::') ? project.findRubyFunction(level.backend) : undefined;
      if (
        config.version === 5 &&
        backend?.status === 'missing' &&
        project.findFunction(level.backend).status === 'missing'
      ) {
        report({ at: level, message: `there is no function ${level.backend} to serve this level` });
      }
      for (const path of level.isReadable ? level.paths : []) {
        if (/\.\w+$|[*}\]]$/.test(path.text) && !/%\{[^}]*\}$/.test(path.text)) continue;
        if (
          project.hiera
            .sources(layer)
            .some(({ via, path: found }) => via === path && !/\.(?:e?yaml|yml|json)$/.test(found))
        )
          continue;
        report({
          at: path,
          message: `Hiera 5 adds no extension to '${path.text}'`,
          help: `write '${path.text}.yaml'`,
          unproven: true,
        });
      }
    }
  },
});

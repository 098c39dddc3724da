import { defineRule, fieldOf, type HieraConfig, type Module, type TextContext } from '@pplint/linter/api';
import { reportOf } from '../shared/data-faults.ts';
import { backendFaults } from './backends.ts';
import { EXAMPLE_CONFIG, layerOf } from './layer.ts';
import { misspeltPaths } from './misspelt-paths.ts';

/** Puppet loads a module's hiera.yaml to look up one of its keys, as it does for each parameter of a class. */
function hasClassParameters({ project }: TextContext, module: Module): boolean {
  return project
    .manifestsOf(module)
    .some((path) =>
      project.definitionsIn(path).some(({ node }) => node.type === 'ClassDefinition' && node.parameters?.items[0]),
    );
}

/** A file that is no hash counts as version 3, which only the server's own may have. Puppet 7 passes over any other. */
function reportVersion3(context: TextContext, config: HieraConfig, module: Module | undefined): void {
  const { file, project, settings, report } = context;
  const root = project.data(file.path)?.root;
  const at = fieldOf(root, 'version') ?? file.lines.rangeOf(file.lines.lineAt(root?.start ?? 0));
  const isIgnored = settings.puppetVersion === 7;
  const unproven = isIgnored || (module !== undefined && !hasClassParameters(context, module));
  const verdict = isIgnored ? 'Puppet 7 ignores' : 'Puppet 8 refuses';
  if (root?.kind !== 'map')
    return report({
      at,
      message: 'hiera.yaml must be a hash',
      help: 'write `version: 5`, or delete the file',
      unproven,
    });
  if (config.version !== 3) return;
  const help = 'convert it to version 5';
  if (module) return report({ at, message: `${verdict} a module's hiera.yaml of version 3`, help, unproven });
  if (isIgnored || file.path !== `${project.root}/hiera.yaml`) return;
  report({
    at,
    message: `${verdict} a hiera.yaml of version 3 at the root of an environment`,
    help: `${help}, unless it is deployed only as the server's global one`,
    unproven: settings.puppetVersion !== 8 || !project.text(`${project.root}/environment.conf`),
  });
}

function reportMissingExtensions({ project, report }: TextContext, config: HieraConfig): void {
  for (const level of config.levels) {
    for (const path of level.isReadable ? level.paths : []) {
      if (/\.\w+$|[*}\]]$/.test(path.text) && typeof path.template.at(-1) === 'string') continue;
      const sources = project.hiera.sources(level.module);
      if (sources.some(({ via, path: found }) => via === path && !/\.(?:e?yaml|yml|json)$/.test(found))) continue;
      const message = `Hiera 5 adds no extension to '${path.text}'`;
      report({ at: path, message, help: `write '${path.text}.yaml'`, unproven: true });
    }
  }
}

export default defineRule({
  name: 'invalid_hiera_config',
  presets: ['recommended'],
  summary: '`hiera.yaml` has a mistake.',
  why: 'Puppet refuses a malformed `hiera.yaml`, and then no node gets a catalog. A level whose path fits no file is skipped without a word.',
  mayBeWrong: "A file of version 3 at the root works if it is deployed as the server's global one.",
  bad: { 'hiera.yaml': 'version: 5\nhierarchy:\n  - name: Common\n    paths: common.yaml\n' },
  good: { 'hiera.yaml': EXAMPLE_CONFIG },
  severity: 'error',
  files: ['hieraConfig'],
  checkText(context) {
    const { file, project, report } = context;
    const layer = layerOf(context);
    const config = project.hiera.config(layer);
    if (config?.path !== file.path || !config.readable) return;
    const mistakes = [...project.data(file.path)!.unloadable, ...config.problems];
    for (const mistake of mistakes) report(reportOf(mistake));
    if (mistakes.length > 0) return;
    reportVersion3(context, config, layer);
    if (layer && config.version === 3) return;
    if (config.version === 5) for (const fault of backendFaults(project, config)) report(fault);
    for (const each of misspeltPaths(project, layer)) report(each);
    reportMissingExtensions(context, config);
  },
});

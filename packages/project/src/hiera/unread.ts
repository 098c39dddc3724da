import type { NodeDefinition } from '@pplint/grammar';
import { baseName, isInside } from '../paths.ts';
import type { Project } from '../project-interface.ts';
import { matchRegex } from '../ruby/regex.ts';
import { fieldOf } from '../yaml/nodes.ts';
import { nameKindOf } from './host-names.ts';
import type { HieraBinding, HieraConfig } from './model.ts';

/** How people name a file that is there to be copied. */
const PLACEHOLDER = /^_*(?:TEMPLATE|EXAMPLE|SAMPLE|SKELETON)(?![A-Za-z\d])/;
const PLACEHOLDER_HOST = /^(?:_|(?:template|example|sample|skeleton)$)/i;

function mayTake({ matches }: NodeDefinition, certname: string): boolean {
  return matches.some((match) => {
    if (match.type === 'Regex') return matchRegex(match.pattern, certname) !== null;
    if (match.type !== 'String' && match.type !== 'Name') return true;
    const name = match.value.toLowerCase();
    return name === 'default' || name === certname || certname.startsWith(`${name}.`);
  });
}

/** Where there are node definitions, Puppet compiles only for the names that one of them takes. */
function mayBeCompiled(project: Project, certname: string): boolean {
  if (project.mainManifestGroups().length > 1) return true;
  const files = project.mainManifests().map((path) => project.source(path));
  if (files.some((file) => !file || file.recovered)) return true;
  const nodes = files.flatMap((file) => file!.tree.statements.filter((node) => node.type === 'NodeDefinition'));
  return nodes.length === 0 || nodes.some((node) => mayTake(node, certname));
}

function mayHold(project: Project, { variable, value }: HieraBinding): boolean {
  const kind = nameKindOf(variable);
  if (PLACEHOLDER.test(value) || (kind && PLACEHOLDER_HOST.test(value))) return false;
  // Puppet takes no certname with a capital.
  return kind !== 'certname' || (value === value.toLowerCase() && mayBeCompiled(project, value));
}

/** For a file that fits no path: whether a custom backend, a plan or a link may lead to it all the same. */
function mayBeReachedOtherwise(project: Project, config: HieraConfig, path: string): boolean {
  const { hiera, inputs } = project;
  return (
    !config.readable ||
    config.isGuess ||
    hiera.standIns().some((source) => source.path === path) ||
    config.problems.length > 0 ||
    config.levels.some(
      ({ isReadable, directory, paths }) => !isReadable && paths.length > 0 && isInside(directory, path),
    ) ||
    fieldOf(project.data(config.path)?.root, 'plan_hierarchy') !== undefined ||
    hiera.sources(config.levels[0]?.module).some((source) => inputs.realPath(source.path) === inputs.realPath(path))
  );
}

/** Why no node reads the data file, so that no fault in it can fail a catalog. Undefined if one may. */
export function whyNoNodeReads(project: Project, path: string): string | undefined {
  const { hiera } = project;
  const sources = hiera.sourcesAt(path);
  if (sources.length > 0) {
    const maySelect = sources.some(({ bindings }) => bindings.every((binding) => mayHold(project, binding)));
    return maySelect ? undefined : 'no node selects this file';
  }
  const configs = [hiera.config(), hiera.config(project.moduleOf(path))].filter((config) => config !== undefined);
  if (configs.every(({ isGuess }) => isGuess))
    return PLACEHOLDER.test(baseName(path)) ? 'no node selects this file' : undefined;
  return configs.some((config) => mayBeReachedOtherwise(project, config, path))
    ? undefined
    : 'no level of hiera.yaml reaches this file';
}

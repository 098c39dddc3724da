import type { Analysis } from '@pplint/analysis';
import type { EntryPoint } from '@pplint/catalog';
import { isInside, joinPath, type Project, relativePath } from '@pplint/project';
import { assetTest, mainManifestTest, manifestTest, pluginTest } from './code.ts';
import { dataTest, hostOfFile, mayBeHost, moduleConfigTest, namesOf } from './data.ts';
import type { Doubts } from './doubts.ts';
import { certainly, perhaps, type Test } from './footprint.ts';

export interface Change {
  readonly path: string;
  readonly test: Test;
  /** The only nodes that it can reach, if it is for one host. */
  readonly only?: ReadonlySet<string> | undefined;
}

/** Without the old text, which of its modules changed is not known. */
function puppetfileTest(project: Project, path: string): Test {
  const modules = new Set(project.puppetfile(path)?.modules.map(({ name }) => name));
  return ({ declared }) => {
    const usesOne = [...declared.keys()].some((name) => modules.has(name.split('::', 1)[0]!));
    return perhaps(usesOne ? 'uses modules that it installs' : 'a module may bring functions, types and facts');
  };
}

/** A host that no definition takes by name or regex may be the default node, or have any role. */
function nodesFor(host: string, entryPoints: readonly EntryPoint[]): Set<string> {
  const names = entryPoints.flatMap(namesOf);
  const matching = names.filter((name) => mayBeHost(name, host));
  const exact = matching.filter((name) => !name.startsWith('/'));
  if (matching.length > 0) return new Set(exact.length > 0 ? exact : matching);
  const isClassifiedElsewhere = entryPoints.every(({ kind, name }) => kind !== 'node' || name === 'default');
  return new Set(isClassifiedElsewhere ? names : ['default']);
}

/** Undefined for a file that goes into no catalog. */
export function changeOf(
  analysis: Analysis,
  doubts: Doubts,
  entryPoints: readonly EntryPoint[],
  path: string,
  notes: Set<string>,
): Change | undefined {
  const { project } = analysis;
  const change = (test: Test, only?: ReadonlySet<string>): Change => ({ path, test, only });
  const classified = project.encNodes().find((node) => node.path === path);
  if (classified) return change(() => certainly("it is the node's ENC output"), new Set([classified.name]));
  if (project.mainManifests().includes(path)) return change(mainManifestTest(project, path));
  if (path === joinPath(project.root, 'environment.conf')) return change(() => certainly('it sets the modulepath'));

  const owner = project.moduleOf(path);
  const module = owner && project.module(owner.name)?.directory === owner.directory ? owner : undefined;
  const [folder, below] = relativePath(module?.directory ?? project.root, path).split('/');
  if (module && below && (folder === 'templates' || folder === 'files'))
    return change(assetTest(analysis, doubts, module, path));
  if (owner !== module || !(module || isInside(project.root, path))) return undefined;
  if (below && (folder === 'lib' || folder === 'facts.d'))
    return change(pluginTest(analysis, doubts, module?.directory ?? project.root, path));

  switch (project.fileKind(path)) {
    case 'manifest':
      return ['manifests', 'functions', 'types'].includes(folder!)
        ? change(manifestTest(project, doubts, path))
        : undefined;
    case 'hieraConfig':
      return change(module ? moduleConfigTest(module) : () => certainly('it sets the hierarchy'));
    case 'hieraData': {
      const host = hostOfFile(project, path);
      return change(dataTest(project, path, notes), host === undefined ? undefined : nodesFor(host, entryPoints));
    }
    case 'puppetfile':
      return module ? undefined : change(puppetfileTest(project, path));
    default:
      return undefined;
  }
}

import type { Analysis } from '@pplint/analysis';
import type { EntryPoint } from '@pplint/catalog';
import { isInside, joinPath, type Project, relativePath } from '@pplint/project';
import { assetTest, mainManifestTest, manifestTest, pluginTest } from './code.ts';
import { dataTest, hostOfFile, mayBeHost, moduleConfigTest, namesOf } from './data.ts';
import type { Doubts } from './doubts.ts';
import { certainly, perhaps, type Test } from './footprint.ts';
import { pathTest } from './mentions.ts';

export interface Change {
  readonly path: string;
  readonly test: Test;
  /** The only nodes that it can reach, if it is for one host. */
  readonly only?: ReadonlySet<string> | undefined;
  /** Why it may reach nodes although the test finds none. */
  readonly doubt?: string | undefined;
  /** It is of a kind that Puppet never reads by itself. */
  readonly isAside?: boolean | undefined;
}

/** Documentation, tests, Bolt's content and the settings of tools, by their path in a module or in the environment. */
const ASIDE = new RegExp(
  [
    /^(?:\.[^/]+|spec|tests?|examples|docs?|plans|tasks|locales|node_modules)(?:\/|$)/,
    /^[^/]+\.(?:md|markdown|rst|adoc)$/,
    /^(?:README|LICEN[CS]E|COPYING|NOTICE|CHANGE(?:LOG|S)|AUTHORS|CONTRIBUT\w+|MAINTAINERS|CODEOWNERS)(?:\.\w+)?$/,
    /^(?:Gemfile(?:\.lock)?|(?:Rake|Make|Jenkins|Vagrant)file|pplint(?:\.yaml|-baseline\.json)|pdk\.yaml|package(?:-lock)?\.json)$/,
  ]
    .map(({ source }) => source)
    .join('|'),
);

export const isAside = (place: string): boolean => ASIDE.test(place);

const UNKNOWN_USE = 'a node may get it by its path on the server, from a mount of the file server, or through a script';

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

export function changeOf(
  analysis: Analysis,
  doubts: Doubts,
  entryPoints: readonly EntryPoint[],
  path: string,
  notes: Set<string>,
): Change {
  const { project } = analysis;
  const classified = project.encNodes().find((node) => node.path === path);
  if (classified)
    return { path, test: () => certainly("it is the node's ENC output"), only: new Set([classified.name]) };
  const { source } = project.entryPoints().realFacts;
  if (source !== undefined && isInside(source, path)) {
    const own = entryPoints.filter(({ factsFile }) => factsFile === path);
    return { path, test: () => certainly("it has the node's facts"), only: new Set(own.flatMap(namesOf)) };
  }
  if (project.mainManifests().includes(path)) return { path, test: mainManifestTest(project, path) };
  if (path === joinPath(project.root, 'environment.conf'))
    return { path, test: () => certainly('it sets the modulepath') };
  if (path === project.hiera.config()?.path) return { path, test: () => certainly('it sets the hierarchy') };

  const module = project.moduleOf(path);
  const byPath = pathTest(project, path, module);
  const change = (test: Test, more?: Partial<Change>): Change => ({
    path,
    test: (footprint) => test(footprint) ?? byPath(footprint),
    ...more,
  });
  if (!module && !isInside(project.root, path)) return { path, test: byPath, doubt: 'it lies outside the environment' };
  const winner = module && project.module(module.name);
  if (winner && winner.directory !== module.directory) return { path, test: byPath, isAside: true };

  const place = relativePath(module?.directory ?? project.root, path);
  const [folder, below] = place.split('/');
  if (module && below && (folder === 'templates' || folder === 'files')) {
    const doubt = 'no node is seen to use it, but its name may come from data or code that is not here';
    return change(assetTest(analysis, doubts, module, path), { doubt });
  }
  if (below && (folder === 'lib' || folder === 'facts.d'))
    return change(pluginTest(analysis, doubts, module?.directory ?? project.root, path));

  const kind = project.fileKind(path);
  if (kind === 'manifest' && ['manifests', 'functions', 'types'].includes(folder!)) {
    const doubt =
      !module && folder === 'manifests' ? 'it is not the main manifest here, but may be elsewhere' : undefined;
    return change(manifestTest(project, doubts, path), { doubt });
  }
  if (kind === 'hieraConfig')
    return change(module ? moduleConfigTest(module) : () => certainly('it sets the hierarchy'));
  if (kind === 'puppetfile' && !module) return change(puppetfileTest(project, path));
  if (kind === 'hieraData') {
    const host = hostOfFile(project, path);
    return change(dataTest(project, path, notes), {
      only: host === undefined ? undefined : nodesFor(host, entryPoints),
      doubt: project.hiera.sourcesAt(path).length === 0 ? 'no hiera.yaml here says who reads it' : undefined,
    });
  }
  return isAside(place) ? { path, test: byPath, isAside: true } : { path, test: byPath, doubt: UNKNOWN_USE };
}

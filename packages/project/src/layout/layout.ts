import { splitModuleName } from '../dependencies/names.ts';
import type { Files } from '../files.ts';
import type { Module, ProjectProblem } from '../model.ts';
import { baseName, joinPath, parentOf, relativePath, toAbsolute } from '../paths.ts';
import { entriesOf, fieldOf, itemsOf, stringOf } from '../yaml/nodes.ts';
import { type EnvironmentConf, readEnvironmentConf } from './environment-conf.ts';
import { foldersOf, type ModulepathEntry, resolveEntry, splitModulepath, withKnownSettings } from './modulepath.ts';
import { nameOfModuleAt, usualModuleFolders } from './recognise.ts';

export interface Root {
  readonly directory: string;
  /** `modules` is a bare folder of modules. */
  readonly shape: 'environment' | 'modules' | 'module' | 'bolt' | 'loose';
}

/** Where a project keeps its code. */
export interface Layout {
  readonly modulepath: readonly string[];
  /** The modulepath as it is set. Undefined if it is Puppet's default, or a guess. */
  readonly entries: readonly ModulepathEntry[] | undefined;
  /** Modules that are not found through the modulepath, and come before it. */
  readonly linked: readonly Module[];
  /** Folders outside the root that belong to it by where they lie, and not by a setting or a link. */
  readonly neighbours: readonly string[];
  /** The main manifest: a file or a directory, which may not exist. */
  readonly manifest: string | undefined;
  readonly conf: EnvironmentConf | undefined;
  /** Why the server may have modules that are not here, apart from what `entries` name. */
  readonly gap: string | undefined;
  readonly problems: readonly ProjectProblem[];
}

const NOTHING: Layout = {
  modulepath: [],
  entries: undefined,
  linked: [],
  neighbours: [],
  manifest: undefined,
  conf: undefined,
  gap: undefined,
  problems: [],
};

function environmentLayout(files: Files, root: string): Layout {
  const { inputs } = files;
  const path = joinPath(root, 'environment.conf');
  const conf = readEnvironmentConf(inputs, path);
  const problems = conf?.faults.filter(({ isRefused }) => isRefused) ?? syntaxProblemsOf(files, path);
  const isBroken = problems.length > 0 || (!conf && files.obstacleAt(path) !== undefined);
  const setting = conf?.settings.get('modulepath');
  const entries = setting && splitModulepath(setting.value).map((entry) => resolveEntry(files, root, entry, setting));
  const neighbours = resolveEntry(files, root, '$basemodulepath').folders.filter((folder) => inputs.kind(folder));
  // What was meant is not known of a broken file, and a guess keeps the code in its project.
  const usual = usualModuleFolders(inputs, root).filter(
    (folder) => !conf || isBroken || baseName(folder) === 'modules',
  );
  const unset = entries && !isBroken ? [] : [...usual, ...neighbours];
  return {
    ...NOTHING,
    modulepath: [...new Set([...foldersOf(entries ?? []), ...unset])],
    entries,
    neighbours,
    manifest: toAbsolute(withKnownSettings(root, conf?.settings.get('manifest')?.value || 'manifests'), root),
    conf,
    gap: isBroken ? 'environment.conf cannot be read' : undefined,
    problems,
  };
}

export function syntaxProblemsOf(files: Files, path: string): ProjectProblem[] {
  const text = files.inputs.read(path);
  if (typeof text !== 'string')
    return text.failure === 'missing' || text.failure === 'outside'
      ? []
      : [{ path, start: 0, end: 0, message: text.message }];
  const { errors, beyondLimit } = files.data(path)!;
  return (beyondLimit ? [{ start: 0, end: 0, message: beyondLimit }] : errors).map((error) => ({ path, ...error }));
}

function boltLayout(files: Files, root: string): Layout {
  const path = joinPath(root, 'bolt-project.yaml');
  const settings = files.data(path)?.root;
  const entries = itemsOf(fieldOf(settings, 'modulepath'))
    .flatMap((item) => splitModulepath(stringOf(item) ?? ''))
    .map((entry) => resolveEntry(files, root, entry));
  const own = entries.length > 0 ? foldersOf(entries) : usualModuleFolders(files.inputs, root);
  const name = stringOf(fieldOf(settings, 'name')) ?? nameOfModuleAt(files, root);
  const isSite = files.inputs.kind(joinPath(root, 'manifests/site.pp')) === 'file';
  return {
    ...NOTHING,
    modulepath: [...own, joinPath(root, '.modules')],
    entries,
    linked: [{ name, directory: root }],
    manifest: isSite ? joinPath(root, 'manifests') : undefined,
    gap: 'Bolt brings modules of its own',
    problems: syntaxProblemsOf(files, path),
  };
}

/** The directories beside a lone module that hold its dependencies, or without metadata any other modules. */
function siblingsOf(files: Files, root: string): Module[] {
  const metadata = files.data(joinPath(root, 'metadata.json'))?.root;
  const wanted = itemsOf(fieldOf(metadata, 'dependencies')).map(
    (item) => splitModuleName(stringOf(fieldOf(item, 'name')) ?? '').name,
  );
  if (metadata && wanted.length === 0) return [];
  return files.inputs.list(parentOf(root)).flatMap((entry) => {
    const directory = joinPath(parentOf(root), entry.name);
    const { name } = splitModuleName(entry.name);
    if (entry.kind !== 'directory' || (metadata && !wanted.includes(name))) return [];
    const isModule = ['manifests/init.pp', 'metadata.json'].some((file) =>
      files.inputs.kind(joinPath(directory, file)),
    );
    return isModule && nameOfModuleAt(files, directory) === name ? [{ name, directory }] : [];
  });
}

function moduleLayout(files: Files, root: string): Layout {
  const fixtures = joinPath(root, '.fixtures.yml');
  const links = entriesOf(fieldOf(fieldOf(files.data(fixtures)?.root, 'fixtures'), 'symlinks'));
  const linked = [...links.values()].flatMap(({ name, value }) => {
    const target = stringOf(value) ?? stringOf(fieldOf(value, 'repo'));
    const directory = target && toAbsolute(target.replace('#{source_dir}', '.'), root);
    return directory && directory !== root && files.inputs.kind(directory) === 'directory' ? [{ name, directory }] : [];
  });
  const modulepath = ['spec/fixtures/modules', 'modules', '.modules'].map((name) => joinPath(root, name));
  const installed = (name: string): boolean => modulepath.some((folder) => files.inputs.kind(joinPath(folder, name)));
  const siblings = siblingsOf(files, root).filter(({ name }) => !installed(name));
  return {
    ...NOTHING,
    modulepath: modulepath.filter((folder) => files.inputs.kind(folder) === 'directory'),
    linked: [{ name: nameOfModuleAt(files, root), directory: root }, ...linked, ...siblings],
    neighbours: siblings.map(({ directory }) => directory),
    gap: `${relativePath(parentOf(root), root)} is a module, and the site that uses it is not here`,
    problems: syntaxProblemsOf(files, fixtures),
  };
}

export function layoutOf(files: Files, { directory, shape }: Root): Layout {
  if (shape === 'environment') return environmentLayout(files, directory);
  if (shape === 'bolt') return boltLayout(files, directory);
  if (shape === 'module') return moduleLayout(files, directory);
  return shape === 'modules' ? { ...NOTHING, modulepath: [directory] } : NOTHING;
}

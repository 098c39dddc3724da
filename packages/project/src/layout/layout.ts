import picomatch from 'picomatch';
import { splitModuleName } from '../dependencies/names.ts';
import type { Files } from '../files.ts';
import type { Module, ProjectProblem } from '../model.ts';
import { baseName, isInside, joinPath, parentOf, relativePath, toAbsolute } from '../paths.ts';
import { globMatcher, starsIn } from '../time-limit.ts';
import { entriesOf, fieldOf, itemsOf, stringOf } from '../yaml/nodes.ts';
import { readEnvironmentConf, splitModulepath } from './environment-conf.ts';
import { nameOfModuleAt, usualModuleFolders } from './recognise.ts';

export interface Root {
  readonly directory: string;
  /** `modules` is a bare folder of modules. */
  readonly shape: 'environment' | 'modules' | 'module' | 'bolt' | 'loose';
}

/** Where a project keeps its code. */
export interface Layout {
  readonly modulepath: readonly string[];
  /** Modules that are not found through the modulepath, and come before it. */
  readonly linked: readonly Module[];
  /** The main manifest: a file or a directory, which may not exist. */
  readonly manifest: string | undefined;
  /** Why the server may have modules that are not here. */
  readonly gap: string | undefined;
  readonly problems: readonly ProjectProblem[];
}

const NOTHING: Layout = { modulepath: [], linked: [], manifest: undefined, gap: undefined, problems: [] };

function expandGlob(files: Files, pattern: string): string[] {
  if (!pattern.includes('*')) return [pattern];
  const matches = globMatcher(picomatch.makeRe(baseName(pattern)), starsIn(baseName(pattern)));
  return expandGlob(files, parentOf(pattern)).flatMap((parent) =>
    files.inputs
      .list(parent)
      .flatMap(({ name, kind }) => (kind === 'directory' && matches(name) ? joinPath(parent, name) : [])),
  );
}

function resolveModulepath(files: Files, root: string, entries: readonly string[]): Pick<Layout, 'modulepath' | 'gap'> {
  const codeDirectory = baseName(parentOf(root)) === 'environments' ? parentOf(parentOf(root)) : undefined;
  const modulepath = new Set<string>();
  let gap: string | undefined;
  for (const entry of entries) {
    let expanded = entry.replace(/\$\{?environment\b\}?/g, () => baseName(root)).replaceAll('\\', '/');
    if (codeDirectory) {
      expanded = expanded.replace('$basemodulepath', '$codedir/modules').replace('$codedir', () => codeDirectory);
    }
    const isSetting = /\$\w/.test(expanded);
    const folders = isSetting ? [] : expandGlob(files, toAbsolute(expanded, root));
    for (const folder of folders) modulepath.add(folder);
    const isHere =
      folders.length > 0 && folders.every((folder) => isInside(root, folder) && files.inputs.list(folder).length > 0);
    if (!isHere) gap ??= `the modulepath has ${entry}, which is not in the repository`;
  }
  return { modulepath: [...modulepath], gap };
}

function environmentLayout(files: Files, root: string): Layout {
  const { inputs } = files;
  const path = joinPath(root, 'environment.conf');
  const { settings, problems } = readEnvironmentConf(inputs, path);
  const manifest = toAbsolute(settings.get('manifest') || 'manifests', root);
  const configured = settings.get('modulepath');
  if (configured && problems.length === 0) {
    return { ...NOTHING, manifest, ...resolveModulepath(files, root, splitModulepath(configured)) };
  }
  const own = configured
    ? resolveModulepath(files, root, splitModulepath(configured)).modulepath
    : usualModuleFolders(inputs, root);
  const shared = resolveModulepath(files, root, ['$basemodulepath']).modulepath.filter((folder) => inputs.kind(folder));
  const gap = problems.length > 0 ? 'environment.conf cannot be read' : undefined;
  return { ...NOTHING, manifest, modulepath: [...new Set([...own, ...shared])], gap, problems };
}

export function syntaxProblemsOf(files: Files, path: string): ProjectProblem[] {
  const text = files.inputs.read(path);
  if (typeof text !== 'string')
    return text.failure === 'missing' ? [] : [{ path, start: 0, end: 0, message: text.message }];
  const { errors, beyondLimit } = files.data(path)!;
  return (beyondLimit ? [{ start: 0, end: 0, message: beyondLimit }] : errors).map((error) => ({ path, ...error }));
}

function boltLayout(files: Files, root: string): Layout {
  const path = joinPath(root, 'bolt-project.yaml');
  const settings = files.data(path)?.root;
  const entries = itemsOf(fieldOf(settings, 'modulepath')).flatMap((item) => splitModulepath(stringOf(item) ?? ''));
  const own =
    entries.length > 0 ? resolveModulepath(files, root, entries).modulepath : usualModuleFolders(files.inputs, root);
  const name = stringOf(fieldOf(settings, 'name')) ?? nameOfModuleAt(files, root);
  const isSite = files.inputs.kind(joinPath(root, 'manifests/site.pp')) === 'file';
  return {
    modulepath: [...own, joinPath(root, '.modules')],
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
  return {
    modulepath: modulepath.filter((folder) => files.inputs.kind(folder) === 'directory'),
    linked: [
      { name: nameOfModuleAt(files, root), directory: root },
      ...linked,
      ...siblingsOf(files, root).filter(({ name }) => !installed(name)),
    ],
    manifest: undefined,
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

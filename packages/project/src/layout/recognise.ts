import { CODE_FOLDERS } from '../autoload-paths.ts';
import { isModuleName, splitModuleName } from '../dependencies/names.ts';
import type { Files } from '../files.ts';
import type { Inputs } from '../queries/inputs.ts';
import { baseName, joinPath, relativePath } from '../paths.ts';
import { fieldOf, stringOf } from '../yaml/nodes.ts';

/** Where a repository without `environment.conf` keeps modules, own code first. */
const USUAL_MODULE_FOLDERS = ['site-modules', 'site', 'dist', 'modules'];
const FILES_TO_SAMPLE = 5;

/** A folder of code that is there to be tested, copied or read, and that no site loads. */
export const isAsideName = (name: string): boolean =>
  /^_?(?:spec|tests?|fixtures|examples?|samples?|docs?|skel|skeletons?|boilerplate|scaffolds?|moduleroot|files|(?:module[-_])?templates?)$|\{\{/i.test(
    name,
  );

export function holdsModuleContent(inputs: Inputs, directory: string): boolean {
  const has = (name: string): boolean => inputs.kind(joinPath(directory, name)) !== undefined;
  if (has('manifests') || has('lib/puppet') || has('lib/facter')) return true;
  return has('metadata.json') && [...CODE_FOLDERS, 'tasks', 'templates', 'files', 'facts.d'].some(has);
}

/** The names of the directories in it that look like modules. */
export function* modulesIn(inputs: Inputs, folder: string): Generator<string> {
  for (const { name, kind } of inputs.list(folder)) {
    if (kind !== 'directory' || !isModuleName(name)) continue;
    const directory = joinPath(folder, name);
    const hasPuppetFiles = (part: string): boolean =>
      inputs.list(joinPath(directory, part)).some((entry) => /\.e?pp$/.test(entry.name));
    if (holdsModuleContent(inputs, directory) || ['functions', 'types', 'plans', 'templates'].some(hasPuppetFiles))
      yield name;
  }
}

export function usualModuleFolders(inputs: Inputs, root: string): string[] {
  return USUAL_MODULE_FOLDERS.map((name) => joinPath(root, name)).filter(
    (folder) => inputs.kind(folder) === 'directory',
  );
}

/** The module that the directory's own code says it is: `manifests/b.pp` that defines `a::b` is in module `a`. */
export function nameFromCode(files: Files, directory: string): string | undefined {
  for (const part of CODE_FOLDERS) {
    const folder = joinPath(directory, part);
    // Folders named `types` or `functions` are common in other languages, and may be large.
    if (part !== 'manifests' && !files.inputs.list(folder).some(({ name }) => name.endsWith('.pp'))) continue;
    const init = joinPath(folder, 'init.pp');
    const paths = files.inputs.kind(init) ? [init] : files.below(folder).filter((path) => path.endsWith('.pp'));
    for (const path of paths.slice(0, FILES_TO_SAMPLE)) {
      const defined = /^[ \t\uFEFF]*(?:class|define|function|type|plan)\s+(?:::)?(\w+)([\w:]*)/m.exec(
        files.text(path)?.text ?? '',
      );
      const expected = path === init ? '' : `::${relativePath(folder, path).slice(0, -3).replaceAll('/', '::')}`;
      if (defined?.[2]!.toLowerCase() === expected) return defined[1]!.toLowerCase();
    }
  }
  return undefined;
}

/** A checkout is often named `owner-name`, or anything at all. */
export function nameOfModuleAt(files: Files, directory: string): string {
  const declared = stringOf(fieldOf(files.data(joinPath(directory, 'metadata.json'))?.root, 'name'));
  return nameFromCode(files, directory) ?? splitModuleName(declared ?? baseName(directory)).name.toLowerCase();
}

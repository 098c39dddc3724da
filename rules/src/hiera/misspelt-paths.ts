import { didYouMean, type Module, type Project, type Report } from '@pplint/linter/api';

type Path = NonNullable<ReturnType<Project['hiera']['config']>>['levels'][number]['paths'][number];

const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** The first part of the path that does not exist, where a file or folder beside it that nothing reads is nearly that. */
function nearMiss({ inputs }: Project, path: Path, read: readonly string[]): Report | undefined {
  const isFixed = path.kind === 'path' && path.template.every((part) => typeof part === 'string');
  let missing = isFixed ? path.template.join('') : path.directory;
  if (inputs.kind(missing)) return undefined;
  let parent = missing.slice(0, missing.lastIndexOf('/'));
  while (parent !== '' && !inputs.kind(parent)) [missing, parent] = [parent, parent.slice(0, parent.lastIndexOf('/'))];
  const unread = inputs
    .list(parent)
    .filter(({ name }) => !read.some((file) => `${file}/`.startsWith(`${parent}/${name}/`)));
  // Two files of a kind differ in less than their extension has letters, so that is left out.
  const stemOf = (name: string): string => name.replace(/\.\w+$/, '');
  const stem = didYouMean(
    stemOf(nameOf(missing)),
    unread.map(({ name }) => stemOf(name)),
  );
  const meant = unread.find(({ name }) => stemOf(name) === (stem ?? stemOf(nameOf(missing))))?.name;
  if (meant === undefined || meant.replace(/\d/g, '') === nameOf(missing).replace(/\d/g, '')) return undefined;
  const message = `this path finds no file, since there is no '${nameOf(missing)}'`;
  return { at: path, message, help: `did you mean '${meant}'?`, unproven: true };
}

/** A `datadir` or path that names nothing, beside data that it probably means. Puppet skips such a level without a word. */
export function misspeltPaths(project: Project, layer: Module | undefined): Report[] {
  const { hiera } = project;
  const read = [...hiera.sources(layer), ...hiera.standIns()].map(({ path }) => path);
  const levels = hiera.config(layer)?.levels.filter(({ isReadable }) => isReadable) ?? [];
  const shown = (path: string): string => path.slice((layer?.directory ?? project.root).length + 1);
  return levels.flatMap((level) => {
    const { directory, meantDirectory, paths } = level;
    if (meantDirectory === undefined)
      return level.opaque ? [] : paths.flatMap((it) => nearMiss(project, it, read) ?? []);
    if (levels.find((other) => other.directory === directory) !== level) return [];
    const message = `the datadir '${shown(directory)}' does not exist, so Hiera finds nothing there`;
    return { at: level, message, help: `did you mean '${shown(meantDirectory)}'?`, unproven: true };
  });
}

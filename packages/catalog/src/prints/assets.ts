// The templates and files that a name may stand for.
import { perObject } from '@pplint/base/collections';
import { filesIn, isInside, joinPath, type Project, relativePath, toAbsolute } from '@pplint/project';
import { fitsParts } from '../world/table.ts';
import type { Outline } from './data.ts';

type Folder = 'files' | 'templates';

const searches = perObject((project: Project) =>
  project.inputs.memo((key: string) => search(project, ...(JSON.parse(key) as [Folder, Outline]))),
);

/** `module/name`, of which at least the module is known. A folder stands for all below it. */
export const assetsLike = (project: Project, folder: Folder, outline: Outline): readonly string[] =>
  searches(project)(JSON.stringify([folder, outline]));

/** Hidden files are served too. */
function search(project: Project, folder: Folder, outline: Outline): readonly string[] {
  const [start, ...rest] = outline;
  const first = start ?? '';
  if (rest.length === 0) {
    const found = folder === 'files' ? project.findFile(first) : project.findTemplate(first);
    if (found.status !== 'found') return [];
    return project.inputs.kind(found.value) === 'directory' ? filesIn(project.inputs, found.value) : [found.value];
  }
  const module = first.includes('/') ? project.module(first.split('/', 1)[0]!) : undefined;
  if (!module) return [];
  const home = joinPath(module.directory, folder);
  const fits = (name: string): boolean => fitsParts(outline, name) || fitsParts([...outline, '/', undefined], name);
  const known = toAbsolute(`./${first.slice(module.name.length + 1).replace(/[^/]*$/, '')}`, home);
  return filesIn(project.inputs, known).filter((path) => fits(`${module.name}/${relativePath(home, path)}`));
}

/** Ruby reads a file by its path on the server, as in `loadyaml("${module_directory}/data.yaml")` in the file `user`. */
export function filesEndingIn(project: Project, outline: Outline, user: string): string[] {
  const parts = /^[\w./-]*\/[\w.-]+\.\w+$/.test(outline.at(-1) ?? '') ? outline.at(-1)!.split('/') : [];
  const own = project.moduleOf(user)?.directory;
  return parts.flatMap((part, index) => {
    const below = parts.slice(index + 1).join('/');
    const homes = below === '' ? [] : [project.root, own, project.module(part)?.directory];
    return homes.flatMap((home) => {
      const path = home && toAbsolute(below, home);
      return path && isInside(home, path) && project.inputs.kind(path) === 'file' ? path : [];
    });
  });
}

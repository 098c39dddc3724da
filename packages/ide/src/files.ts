import { joinPath, type Project, type TextFile } from '@pplint/project';

/** Linked folders are left out, since they can lead back into the tree. */
function filesBelow(project: Project, directory: string): string[] {
  return project.inputs.list(directory).flatMap(({ name, kind, isLink }) => {
    const path = joinPath(directory, name);
    return kind === 'file' ? [path] : isLink ? [] : filesBelow(project, path);
  });
}

export function manifests(project: Project): string[] {
  return [...project.mainManifests(), ...project.modules().flatMap((module) => project.manifestsOf(module))];
}

export function templates(project: Project): string[] {
  return project.modules().flatMap((module) => filesBelow(project, joinPath(module.directory, 'templates')));
}

/** Also those in the usual folders that no hierarchy in the checkout reaches. */
export function hieraFiles(project: Project): string[] {
  const reached = [undefined, ...project.modules()].flatMap((module) => project.hiera.sources(module));
  const usual = ['data', 'hieradata'].flatMap((name) => filesBelow(project, joinPath(project.root, name)));
  return [
    ...new Set([...reached.map(({ path }) => path), ...usual.filter((path) => project.fileKind(path) === 'hieraData')]),
  ];
}

/** Searching text is far cheaper than parsing it. Ignores case. */
export function filesMentioning(project: Project, paths: readonly string[], name: string): TextFile[] {
  const pattern = wordPattern(name, 'i');
  return paths.flatMap((path) => {
    const text = project.inputs.read(path);
    return (typeof text === 'string' && pattern.test(text) && project.text(path)) || [];
  });
}

export function wordPattern(name: string, flags: string): RegExp {
  return new RegExp(`(?<!\\w)${name.replace(/[^\w:]/g, '\\$&')}(?!\\w)`, flags);
}

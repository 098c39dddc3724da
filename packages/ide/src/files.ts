import { escapeRegex } from '@pplint/base/escaping';
import { joinPath, type Project, type TextFile } from '@pplint/project';

export function manifests(project: Project): string[] {
  return [...project.mainManifests(), ...project.modules().flatMap((module) => project.manifestsOf(module))];
}

export function templates(project: Project): string[] {
  return project.modules().flatMap((module) => project.filesBelow(joinPath(module.directory, 'templates')));
}

/** Manifests and EPP templates. */
export function puppetCode(project: Project): string[] {
  return [...manifests(project), ...templates(project).filter((path) => path.endsWith('.epp'))];
}

/** `template()` takes a file of any name. */
export function isErb(project: Project, path: string): boolean {
  const module = path.endsWith('.epp') ? undefined : project.moduleOf(path);
  return module !== undefined && path.startsWith(`${module.directory}/templates/`);
}

export const erbTemplates = (project: Project): string[] => templates(project).filter((path) => !path.endsWith('.epp'));

export function hieraFiles(project: Project): string[] {
  return [...new Set([undefined, ...project.modules()].flatMap((module) => project.hiera.dataFiles(module)))];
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
  return new RegExp(`(?<!\\w)${escapeRegex(name)}(?!\\w)`, flags);
}

import type { Entity } from '@pplint/analysis';
import type { Project } from '@pplint/project';

const FOLDERS: Partial<Record<Entity['kind'], string>> = {
  class: 'manifests',
  resourceType: 'manifests',
  function: 'functions',
  dataType: 'types',
  plan: 'plans',
};

/** Where Puppet looks first. Undefined if there is no such module, or no file can hold that name. */
export function autoloadPath(project: Project, kind: Entity['kind'], name: string): string | undefined {
  const [moduleName = '', ...rest] = name.split('::');
  const module = project.module(moduleName);
  const folder = FOLDERS[kind];
  if (!module || !folder || (rest.length === 0 && (kind === 'function' || kind === 'dataType'))) return undefined;
  return `${module.directory}/${folder}/${rest.join('/') || 'init'}.pp`;
}

import type { Entity } from '@pplint/analysis';
import { autoloadFile, isCodeKind, type Project } from '@pplint/project';

/** Where Puppet looks first. Undefined if there is no such module, or no file can hold that name. */
export function autoloadPath(project: Project, kind: Entity['kind'], name: string): string | undefined {
  const [moduleName = '', ...rest] = name.split('::');
  const module = project.module(moduleName);
  if (!module || !isCodeKind(kind) || (rest.length === 0 && (kind === 'function' || kind === 'dataType')))
    return undefined;
  return `${module.directory}/${autoloadFile(kind, name)}`;
}

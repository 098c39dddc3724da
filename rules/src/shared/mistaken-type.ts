import type { Node, Project, TypeName } from '@pplint/linter/api';

/** A capitalised word such as `Debian` that names no type. */
export function isMistakenForType(project: Project, node: Node): node is TypeName {
  if (node.type !== 'TypeName' || node.value.includes('::')) return false;
  const name = node.value.toLowerCase();
  if (project.builtins().dataTypes.has(name)) return false;
  const definitions = [project.findTypeAlias(name), project.findResourceType(name), project.findDefine(name)];
  return definitions.every(({ status }) => status !== 'found');
}

import type { Fact, Project } from '@pplint/project';

export function findFact(project: Project, [name = '', ...keys]: readonly string[]): Fact | undefined {
  return keys.reduce((fact, key) => fact?.children.get(key) ?? fact?.children.get('*'), project.findFact(name));
}

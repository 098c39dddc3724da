import type { DataDocument, DataNode } from '../yaml/model.ts';
import { fieldOf, itemsOf, stringOf } from '../yaml/nodes.ts';
import type { Dependency, Located, Metadata } from './model.ts';
import { splitModuleName } from './names.ts';

export function readMetadata(path: string, { root }: DataDocument): Metadata {
  const located = (parent: DataNode | undefined, field: string): Located | undefined => {
    const node = fieldOf(parent, field);
    const value = stringOf(node);
    return node && value !== undefined ? { path, start: node.start, end: node.end, value } : undefined;
  };
  const dependencies = itemsOf(fieldOf(root, 'dependencies')).flatMap((item): Dependency[] => {
    const name = located(item, 'name');
    if (!name) return [];
    const requirement = located(item, 'version_requirement') ?? located(item, 'version_range');
    return [{ path, start: name.start, end: name.end, ...splitModuleName(name.value), requirement }];
  });
  const puppet = itemsOf(fieldOf(root, 'requirements')).find((item) =>
    /^(?:puppet|openvox)$/.test(located(item, 'name')?.value ?? ''),
  );
  return {
    path,
    name: located(root, 'name'),
    version: located(root, 'version'),
    dependencies,
    puppetRequirement: located(puppet, 'version_requirement'),
    operatingSystems: itemsOf(fieldOf(root, 'operatingsystem_support')).flatMap(
      (item) => located(item, 'operatingsystem')?.value ?? [],
    ),
    readable: root?.kind === 'map',
  };
}

import type { DataNode, Module, TextContext } from '@pplint/linter/api';

/** The module whose data or `hiera.yaml` the file is; undefined for the environment's. */
export function layerOf({ file, kind, project, module }: TextContext): Module | undefined {
  const owner = module();
  if (!owner || !project.hiera.config(owner)) return undefined;
  const isOwners =
    kind === 'hieraConfig' || !project.hiera.directories().some((each) => file.path.startsWith(`${each}/`));
  return isOwners ? owner : undefined;
}

/** Each scalar once, keys too. Aliases make a document a graph. */
export function scalarsOf(root: DataNode | undefined): DataNode[] {
  const nodes = new Set(root ? [root] : []);
  for (const node of nodes) {
    if (node.kind === 'list') for (const item of node.items) nodes.add(item);
    if (node.kind === 'map') for (const { key, value } of node.entries.values()) nodes.add(key).add(value);
  }
  return [...nodes].filter((node) => node.kind === 'scalar');
}

export const EXAMPLE_CONFIG = `version: 5
hierarchy:
  - name: Common
    path: common.yaml
`;

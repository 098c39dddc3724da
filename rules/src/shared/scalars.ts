import type { DataNode } from '@pplint/linter/api';

/** Each scalar once, keys too. Aliases make a document a graph. */
export function scalarsOf(root: DataNode | undefined): DataNode[] {
  const nodes = new Set(root ? [root] : []);
  for (const node of nodes) {
    if (node.kind === 'list') for (const item of node.items) nodes.add(item);
    if (node.kind === 'map') for (const { key, value } of node.entries.values()) nodes.add(key).add(value);
  }
  return [...nodes].filter((node) => node.kind === 'scalar');
}

import type { DataEntry, DataNode } from './model.ts';

const NO_ENTRIES: ReadonlyMap<string, DataEntry> = new Map();

export const entriesOf = (node: DataNode | undefined): ReadonlyMap<string, DataEntry> =>
  node?.kind === 'map' ? node.entries : NO_ENTRIES;

export const fieldOf = (node: DataNode | undefined, name: string): DataNode | undefined =>
  entriesOf(node).get(name)?.value;

/** A list's items, or the node alone. */
export const itemsOf = (node: DataNode | undefined): readonly DataNode[] =>
  node?.kind === 'list' ? node.items : node ? [node] : [];

export const stringOf = (node: DataNode | undefined): string | undefined =>
  node?.kind === 'scalar' && typeof node.value === 'string' ? node.value : undefined;

import type { DataNode, Location } from '@pplint/project';
import { partOf, placeIn } from '../values/data.ts';
import { isSameValue } from '../values/same.ts';
import { Sensitive, type Value } from '../values/value.ts';
import type { DataHit } from './records.ts';
import type { World } from './world.ts';

function findText(node: DataNode, text: string): DataNode | undefined {
  if (node.kind === 'scalar') return node.value === text ? node : undefined;
  const items =
    node.kind === 'list' ? node.items : node.kind === 'map' ? [...node.entries.values()].map(({ key }) => key) : [];
  return items.find((item) => item.kind === 'scalar' && item.value === text);
}

/** Of the values that were merged, the highest that has the part. */
function holderOf(hits: readonly DataHit[], keys: readonly (string | number)[]): DataHit | undefined {
  const hasPart = ({ node }: DataHit): boolean => partOf(node, keys) !== partOf(node, keys.slice(0, -1));
  return hits.find(hasPart) ?? hits[0];
}

/** A value, or with `keys` a part of it. With `key`, only that Hiera key counts. */
export interface Sought {
  readonly value: Value;
  readonly keys?: readonly (string | number)[];
  readonly key?: string | undefined;
}

/** Where in the data it was read. */
export function originOf(world: World, { value, keys = [], key }: Sought): Location | undefined {
  const hits = key === undefined ? world.dataHits : world.dataHits.filter((hit) => hit.key === key);
  const plain = value instanceof Sensitive ? value.value : value;
  const hit =
    hits.findLast((it) => isSameValue(it.value, plain)) ?? (key === undefined ? undefined : holderOf(hits, keys));
  if (hit) return placeIn(hit.path, partOf(hit.node, keys));
  if (typeof value !== 'string') return undefined;
  for (const { node, path } of hits.toReversed()) {
    const item = findText(node, value);
    if (item) return placeIn(path, item);
  }
  return undefined;
}

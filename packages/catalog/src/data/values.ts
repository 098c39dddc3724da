import { types } from '@pplint/analysis';
import type { DataNode, DataScalar, Location, Scalar } from '@pplint/project';
import { Float, Hash, List, Unknown, type Value } from '../values/value.ts';

export const placeIn = (path: string, { start, end }: DataNode): Location => ({ path, start, end });

export function toScalar(value: Value): Scalar | undefined {
  if (typeof value !== 'object') return { kind: 'scalar', value };
  return value instanceof Float ? { kind: 'scalar', value: value.value, isFloat: true } : undefined;
}

export const fromScalar = ({ value, isFloat }: Scalar): Value => (isFloat ? new Float(Number(value)) : value);

/** Hiera or ENC data as a value that remembers where its items are written. */
export function fromNode(
  node: DataNode,
  path: string,
  expand: (text: string, node: DataScalar) => Value = (text) => text,
): Value {
  switch (node.kind) {
    case 'scalar':
      if (typeof node.value === 'string') return expand(node.value, node);
      if (typeof node.value !== 'number') return node.value ?? undefined;
      if (node.isFloat) return new Float(node.value);
      return Number.isSafeInteger(node.value) ? node.value : new Unknown(placeIn(path, node), types.integer());
    case 'list':
      return new List(node.items.map((item) => fromNode(item, path, expand)));
    case 'map': {
      const entries = [...node.entries.values()].map(
        ({ key, value }) => [fromNode(key, path, expand), fromNode(value, path, expand)] as const,
      );
      return new Hash(new Map(entries), (key) => {
        const entry = typeof key === 'object' ? undefined : node.entries.get(String(key));
        return entry && { key: placeIn(path, entry.key), value: placeIn(path, entry.value) };
      });
    }
    default:
      return new Unknown(node.reason);
  }
}

/** The part of the data that keys and indexes lead to, as far as they do. */
export function partOf(node: DataNode, keys: readonly (string | number)[]): DataNode {
  const [key, ...rest] = keys;
  if (key === undefined) return node;
  const part =
    node.kind === 'map'
      ? node.entries.get(String(key))?.value
      : node.kind === 'list'
        ? node.items[Number(key)]
        : undefined;
  return part ? partOf(part, rest) : node;
}

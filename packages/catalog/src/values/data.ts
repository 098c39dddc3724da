import { type PuppetType, types } from '@pplint/analysis';
import type { DataNode, DataScalar, Location, Scalar } from '@pplint/project';
import { standalone } from './symbols.ts';
import { Big, Float, Hash, type Label, List, type Origin, type Unknown, type Value } from './value.ts';

export const placeIn = (path: string, { start, end }: DataNode): Location => ({ path, start, end });

export function toScalar(value: Value): Scalar | undefined {
  if (typeof value !== 'object') return { kind: 'scalar', value };
  return value instanceof Float ? { kind: 'scalar', value: value.value, isFloat: true } : undefined;
}

export const fromScalar = ({ value, isFloat }: Scalar): Value => (isFloat ? new Float(Number(value)) : value);

const unknownsByNode = new WeakMap<DataNode, Unknown>();

/** Data that cannot be read is the same unknown each time. */
function unknownAt(
  node: DataNode,
  path: string,
  type: PuppetType | undefined,
  label: Label = placeIn(path, node),
): Unknown {
  if (!unknownsByNode.has(node)) {
    const unknown = standalone('data', type, label);
    unknown.origin = (node.kind === 'unknown' && node.ciphertext) || placeIn(path, node);
    unknownsByNode.set(node, unknown);
  }
  return unknownsByNode.get(node)!;
}

/** Where an entry of a hash is written, if it comes from data. */
export function placesOfEntry(
  { origin }: Hash,
  key: Value,
): { readonly key: Location; readonly value: Location } | undefined {
  if (origin?.merged) {
    const holder = origin.merged.find(({ entries }) => entries.has(key));
    return holder && placesOfEntry(holder, key);
  }
  const entry =
    origin?.node.kind === 'map' && typeof key !== 'object' ? origin.node.entries.get(String(key)) : undefined;
  return entry && { key: placeIn(origin!.path, entry.key), value: placeIn(origin!.path, entry.value) };
}

/** The origin of a hash that is merged from these, of which the first has priority. */
export const originOfMerged = (hashes: readonly Hash[]): Origin | undefined =>
  hashes.some(({ origin }) => origin) ? { merged: hashes } : undefined;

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
      if (node.digits !== undefined) return new Big(BigInt(node.digits));
      return Number.isSafeInteger(node.value) ? node.value : unknownAt(node, path, types.integer());
    case 'list':
      return new List(node.items.map((item) => fromNode(item, path, expand)));
    case 'map': {
      const entries = [...node.entries.values()].map(
        ({ key, value }) => [fromNode(key, path, expand), fromNode(value, path, expand)] as const,
      );
      return new Hash(new Map(entries), { node, path });
    }
    default:
      return unknownAt(node, path, node.isString ? types.string() : undefined, node.reason);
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

// The facts that the user gives for a node, as values.
import type { DataNode, FactSet } from '@pplint/project';
import { fromNode } from '../values/data.ts';
import { Hash, List, type Value } from '../values/value.ts';

const NO_ENTRIES = new Hash(new Map());

/** Unlike Hiera's data they have no origin, so that equal facts are the same value, and no finding quotes their file. */
function valueOf(node: DataNode): Value {
  if (node.kind === 'list') return new List(node.items.map(valueOf));
  if (node.kind !== 'map') return fromNode(node, 'facts');
  return new Hash(new Map(Array.from(node.entries.values(), ({ name, value }) => [name, valueOf(value)])));
}

/** With `trusted` among them, if that is known. */
export function hashOfFacts({ values, trusted }: FactSet): Hash {
  const entries = new Map<Value, Value>(Array.from(values, ([name, node]) => [name, valueOf(node)]));
  if (trusted) entries.set('trusted', valueOf(trusted));
  return new Hash(entries);
}

export const valueAt = (whole: Value, keys: readonly string[]): Value =>
  keys.reduce((found, key) => (found instanceof Hash ? found.entries.get(key) : undefined), whole);

export function withValueAt(whole: Value, [key, ...rest]: readonly string[], value: Value): Hash {
  const { entries } = whole instanceof Hash ? whole : NO_ENTRIES;
  return new Hash(new Map(entries).set(key, rest.length > 0 ? withValueAt(entries.get(key), rest, value) : value));
}

/** A copy of the nested hash that holds only the value to which the keys lead. */
export function cutTo(whole: Value, [key, ...rest]: readonly string[]): Value {
  if (key === undefined || !(whole instanceof Hash)) return whole;
  return whole.entries.has(key) ? new Hash(new Map([[key, cutTo(whole.entries.get(key), rest)]])) : NO_ENTRIES;
}

/** The core facts that are numbers. Others that look like one, such as a release, are text. */
const COUNTED =
  /^(?:processors|memory|disks|partitions|mountpoints|system_uptime)\..*(?:count|cores|threads|_bytes|seconds|hours|days)$|^identity\.[ug]id$|^networking\..*mtu$/;

/** What `--var` means by the text. `old` is the value that it replaces. */
export function valueOfText(name: string, text: string, old: Value): string | number | boolean {
  if (typeof old === 'string') return text;
  if (text === 'true' || text === 'false') return text === 'true';
  return /^\d{1,15}$/.test(text) && (typeof old === 'number' || COUNTED.test(name)) ? Number(text) : text;
}

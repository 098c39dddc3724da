import type { Files } from '../files.ts';
import type { DataEntry, DataFormat, DataNode } from '../yaml/model.ts';
import { entriesOf, stringOf } from '../yaml/nodes.ts';
import type { HieraSource } from './model.ts';

export const DATA_FILE = /\.(?:e?yaml|yml|json)$/;

/** Whatever its extension, unless a variable gives the end of its name: that would take a README for data. */
export const isNamedAsData = ({ path, bindings }: HieraSource): boolean =>
  bindings.every(({ value }) => value === '' || !path.endsWith(value));

const MAY_HAVE_SYMBOL_KEY = /(?:^|[\s,{]):[^\s]*:(?:\s|$)/;

/** Puppet reads the symbol `:datadir` as the string `datadir`. */
function withPlainKey(entry: DataEntry): DataEntry {
  const { name, key } = entry;
  if (key.kind !== 'unknown' || !name.startsWith(':')) return entry;
  const value = name.slice(1).replace(/^(["'])(.*)\1$/, '$2');
  return { ...entry, name: value, key: { kind: 'scalar', value, start: key.start, end: key.end } };
}

/** As Hiera has it: no key is a symbol, at any depth, and what is encrypted is not known. */
export function asHieraReads(node: DataNode): DataNode {
  if (node.kind === 'list') return { ...node, items: node.items.map(asHieraReads) };
  if (node.kind === 'map') {
    const entries = [...node.entries.values()].map((it) => withPlainKey({ ...it, value: asHieraReads(it.value) }));
    return { ...node, entries: new Map(entries.map((entry) => [entry.name, entry])) };
  }
  const text = stringOf(node);
  if (!text?.includes('ENC[')) return node;
  const ciphertext = text.replaceAll(/ENC\[[^\]]*/g, (block) => block.replaceAll(/\s/g, ''));
  return { kind: 'unknown', reason: 'it is encrypted', isString: true, ciphertext, start: node.start, end: node.end };
}

/** The keys of a data file; undefined if it cannot be read. */
export function entriesIn(
  files: Files,
  path: string,
  format: DataFormat | undefined,
): ReadonlyMap<string, DataEntry> | undefined {
  const document = files.data(path, format);
  if (!document?.readable) return undefined;
  const { text } = files.text(path)!;
  const isPlain = !text.includes('ENC[') && !MAY_HAVE_SYMBOL_KEY.test(text);
  return entriesOf(document.root && !isPlain ? asHieraReads(document.root) : document.root);
}

// Holds YAML or JSON to the shape that Bolt wants of it.
import { listed } from '@pplint/base/wording';
import type { Range } from '@pplint/grammar';
import { type DataDocument, type DataEntry, type DataNode, entriesOf, fieldOf, stringOf } from '@pplint/project';
import { type Shape, shapeOfKey, type ValueKind } from '@pplint/project/bolt';
import { didYouMean } from '../suggest.ts';
import type { BoltFault } from './model.ts';

const KINDS: Readonly<Record<ValueKind | 'float', string>> = {
  string: 'a string',
  integer: 'an integer',
  float: 'a fraction',
  boolean: 'true or false',
  list: 'a list',
  map: 'a hash',
  null: 'empty',
};
const MAX_LISTED = 10;

function kindOf(node: Exclude<DataNode, { kind: 'unknown' }>): keyof typeof KINDS {
  if (node.kind !== 'scalar') return node.kind;
  if (typeof node.value === 'number') return node.isFloat ? 'float' : 'integer';
  return node.value === null ? 'null' : typeof node.value === 'string' ? 'string' : 'boolean';
}

export function slipAmong(written: string, known: Iterable<string>): BoltFault['slip'] {
  const meant = didYouMean(written, known);
  return meant === undefined ? undefined : { written, meant };
}

/** Marking all of a hash or a list would hide the faults inside it. */
export function headOf(node: DataNode): Range {
  const [first] = entriesOf(node).values();
  return first?.key ?? (node.kind === 'list' ? { start: node.start, end: node.start + 1 } : node);
}

interface Place {
  /** Such as `'steps'`. */
  readonly subject: string;
  readonly key?: Range;
  readonly takesPlugin?: boolean | undefined;
}

function* inMap(node: DataNode, shape: Shape, { subject, key: owner, takesPlugin }: Place): Generator<BoltFault> {
  const entries = entriesOf(node);
  const unused = Object.keys(shape.keys ?? {}).filter((name) => !entries.has(name));
  const meant = new Set<string | undefined>();
  for (const { name, key, value } of entries.values()) {
    const inner = shapeOfKey(shape, name);
    if (inner) yield* inValue(value, inner, { subject: `'${name}'`, key, takesPlugin });
    if (inner || !shape.keys) continue;
    const slip = slipAmong(name, unused);
    meant.add(slip?.meant);
    const known = Object.keys(shape.keys);
    yield {
      at: key,
      message: shape.isClosed ? `Bolt takes no key '${name}' here` : `Bolt ignores the key '${name}' here`,
      help: known.length <= MAX_LISTED ? `it takes ${listed(known, 'and')}` : undefined,
      slip,
      isRefused: shape.isClosed === true,
    };
  }
  for (const name of shape.required ?? []) {
    if (entries.has(name) || (shape.isClosed && meant.has(name))) continue;
    yield { at: owner ?? headOf(node), message: `${subject} needs the key '${name}'`, isRefused: true };
  }
}

function* inValue(node: DataNode, shape: Shape, place: Place): Generator<BoltFault> {
  const { subject, key } = place;
  const takesPlugin = shape.takesPlugin ?? place.takesPlugin;
  if (node.kind === 'unknown' || (takesPlugin && fieldOf(node, '_plugin'))) return;
  const { kinds, values, min, items } = shape;
  const isRefused = !shape.isLenient;
  const kind = kindOf(node);
  const text = stringOf(node);
  if (kinds && !kinds.includes(kind as ValueKind)) {
    const wanted = listed(kinds.filter((each) => each !== 'null').map((each) => KINDS[each]));
    const at = node.kind === 'scalar' && kind !== 'null' ? node : (key ?? headOf(node));
    yield { at, message: `${subject} must be ${wanted}, and is ${KINDS[kind]}`, isRefused };
  } else if (text !== undefined && values && !values.includes(text)) {
    yield { at: node, message: `${subject} must be ${listed(values)}`, slip: slipAmong(text, values), isRefused };
  } else if (node.kind === 'scalar' && min !== undefined && Number(node.value) < min) {
    yield { at: node, message: `${subject} must be at least ${min}`, isRefused };
  } else if (node.kind === 'list' && items) {
    for (const item of node.items) yield* inValue(item, items, { subject: `an item of ${subject}`, takesPlugin });
  } else if (node.kind === 'map') {
    yield* inMap(node, shape.refine?.(node) ?? shape, { ...place, takesPlugin });
  }
}

export const shapeFaults = (root: DataNode, shape: Shape, subject: string): BoltFault[] => [
  ...inValue(root, shape, { subject }),
];

const repeated = ({ again }: { again: DataEntry }): BoltFault => ({
  at: again.key,
  message: `the key '${again.name}' is given twice, and Bolt takes only this one`,
  isRefused: false,
});

function* symbolsIn(node: DataNode | undefined): Generator<DataNode> {
  if (node?.kind === 'unknown' && node.isSymbol) yield node;
  if (node?.kind === 'list') for (const item of node.items) yield* symbolsIn(item);
  for (const { key, value } of entriesOf(node).values()) for (const part of [key, value]) yield* symbolsIn(part);
}

/** What parses, and what Bolt still does not load as it is written. */
export function loadingFaults({ root, firstAlias, unloadable, duplicates }: DataDocument): BoltFault[] {
  if (firstAlias)
    return [{ at: firstAlias, message: 'Bolt takes no YAML alias', help: 'write the value out', isRefused: true }];
  const message = 'YAML reads a value that starts with a colon as a Ruby symbol, which Bolt refuses';
  return [
    ...unloadable.map((at) => ({ at, message: at.message, help: at.help, isRefused: true })),
    ...Array.from(symbolsIn(root), (at) => ({ at, message, help: 'put it in quotes', isRefused: true })),
    ...duplicates.map(repeated),
  ];
}

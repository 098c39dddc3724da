import { type DataEntry, type DataNode, entriesOf, fieldOf, itemsOf, type Range, stringOf } from '@pplint/linter/api';
import { isNull } from './module-metadata.ts';

/** A string, a list of one shape, or an object. The first key of an object is the one that it must have. */
type Shape = 'string' | readonly [Shape] | { readonly [key: string]: Shape };

const isList = (shape: Shape): shape is readonly [Shape] => Array.isArray(shape);

const FIELDS: Readonly<Record<string, Shape>> = {
  name: 'string',
  version: 'string',
  author: 'string',
  summary: 'string',
  description: 'string',
  license: 'string',
  source: 'string',
  project_page: 'string',
  issues_url: 'string',
  data_provider: 'string',
  tags: ['string'],
  requirements: [{ name: 'string', version_requirement: 'string' }],
  operatingsystem_support: [{ operatingsystem: 'string', operatingsystemrelease: ['string'] }],
};

interface ShapeFault {
  readonly at: Range;
  readonly message: string;
}

function describe(shape: Shape): string {
  if (shape === 'string') return 'a string';
  return isList(shape) ? 'a list' : `an object with "${Object.keys(shape)[0]}"`;
}

function* faultsInFields(node: DataNode, fields: Readonly<Record<string, Shape>>): Generator<ShapeFault> {
  for (const [key, shape] of Object.entries(fields)) {
    const value = fieldOf(node, key);
    if (value && !isNull(value)) yield* faultsIn(value, shape, `"${key}"`);
  }
}

function* faultsIn(node: DataNode, shape: Shape, subject: string): Generator<ShapeFault> {
  if (shape === 'string') {
    if (stringOf(node) !== undefined) return;
  } else if (isList(shape)) {
    if (node.kind === 'list') {
      for (const item of node.items) yield* faultsIn(item, shape[0], `an item of ${subject}`);
      return;
    }
  } else if (fieldOf(node, Object.keys(shape)[0]!)) {
    return yield* faultsInFields(node, shape);
  }
  yield { at: node, message: `${subject} must be ${describe(shape)}` };
}

/** The fields that are not as their readers expect. Puppet itself looks at `dependencies`, which has its own check. */
export const shapeFaults = (root: DataNode): Iterable<ShapeFault> => faultsInFields(root, FIELDS);

/** The known fields that are null. Of them, only `data_provider` means something so. */
export function nullFields(root: DataNode): DataEntry[] {
  const inLists = ['dependencies', 'requirements', 'operatingsystem_support'].flatMap((key) =>
    itemsOf(fieldOf(root, key)),
  );
  const own = [...entriesOf(root).values()].filter(
    ({ name }) => Object.hasOwn(FIELDS, name) && name !== 'data_provider',
  );
  return [...own, ...inLists.flatMap((item) => [...entriesOf(item).values()])].filter(({ value }) => isNull(value));
}

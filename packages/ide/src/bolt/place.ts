import { type DataEntry, type DataNode, entriesOf, type Project } from '@pplint/project';
import { type Shape, shapeOfKey, SHAPES } from '@pplint/project/bolt';
import { touches } from '../code.ts';

/** A value in one of Bolt's files, and the way to it. */
export interface Place {
  readonly node: DataNode;
  /** Undefined where Bolt asks nothing of it. */
  readonly shape: Shape | undefined;
  /** Whose value it is, unless it is an item or the root. */
  readonly entry?: DataEntry;
  /** The offset is on the entry's key. */
  readonly isKey?: boolean;
  readonly parent?: Place;
}

export function shapeOfFile({ bolt }: Project, path: string): Shape | undefined {
  const kind = bolt.kindOf(path);
  return kind && SHAPES[kind];
}

const refined = (node: DataNode, shape: Shape | undefined): Shape | undefined =>
  (node.kind === 'map' && shape?.refine?.(node)) || shape;

function within(parent: Place, offset: number): Place {
  const { node, shape } = parent;
  const item = node.kind === 'list' ? node.items.find((each) => touches(each, offset)) : undefined;
  if (item) return within({ node: item, shape: refined(item, shape?.items), parent }, offset);
  const entry = [...entriesOf(node).values()].find(({ key, value }) => touches(key, offset) || touches(value, offset));
  if (!entry) return parent;
  const place = {
    node: entry.value,
    shape: refined(entry.value, shape && shapeOfKey(shape, entry.name)),
    entry,
    parent,
  };
  return touches(entry.key, offset) ? { ...place, isKey: true } : within(place, offset);
}

/** The innermost that holds the offset. */
export const placeAt = (root: DataNode, shape: Shape, offset: number): Place => within({ node: root, shape }, offset);

/** In the file as it stands, if that is one of Bolt's and parses. */
export function placeIn(project: Project, path: string, offset: number): Place | undefined {
  const shape = shapeOfFile(project, path);
  const root = shape && project.data(path)?.root;
  return root && placeAt(root, shape, offset);
}

import type { DataNode } from '../yaml/model.ts';

export type ValueKind = 'string' | 'integer' | 'boolean' | 'list' | 'map' | 'null';

/** What Bolt wants of a value in one of its files. The checks, completion and hover all go by it. */
export interface Shape {
  /** One sentence on the key that has this value. */
  readonly doc?: string;
  /** Any, unless given. */
  readonly kinds?: readonly ValueKind[];
  /** The strings that it may be. */
  readonly values?: readonly string[];
  readonly min?: number;
  /** Bolt does not refuse another value, but does not do what was meant. */
  readonly isLenient?: boolean;
  /** A `_plugin` reference may stand for it, or for a part of it. */
  readonly takesPlugin?: boolean;
  /** What the string names. */
  readonly names?: 'task' | 'plan' | 'boltFile' | 'dataType' | 'implementation';

  readonly items?: Shape;
  readonly keys?: Readonly<Record<string, Shape>>;
  readonly required?: readonly string[];
  /** For the value of any key that is not among `keys`. Without it, such a key is unknown. */
  readonly others?: Shape;
  /** Bolt refuses an unknown key, where it would otherwise ignore it. */
  readonly isClosed?: boolean;
  /** Gives a closer shape, where that depends on the value's own keys. */
  readonly refine?: (node: DataNode) => Shape | undefined;
}

const shapeOf =
  (...kinds: ValueKind[]) =>
  (doc: string, more?: Shape): Shape => ({ doc, kinds, ...more });

export const text = shapeOf('string');
export const flag = shapeOf('boolean');
export const list = shapeOf('list');
export const map = shapeOf('map');
export const count = shapeOf('integer');
export const STRING: Shape = { kinds: ['string'] };

export const lenient = (shape: Shape): Shape => ({ ...shape, isLenient: true });
export const orNull = (shape: Shape): Shape => ({ ...shape, kinds: [...shape.kinds!, 'null'] });

export const shapeOfKey = ({ keys, others }: Shape, name: string): Shape | undefined =>
  keys && Object.hasOwn(keys, name) ? keys[name] : others;

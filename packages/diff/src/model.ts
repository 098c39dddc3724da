// What a comparison gives. It is plain data, paths are absolute, and no text has a secret.
import type { Data } from '@pplint/catalog';

export interface Place {
  readonly path: string;
  readonly line: number;
}

export interface Value {
  /** As Puppet code, with `${…}` for what is not known. */
  readonly text: string;
  /** Only if it is wholly known, and holds no secret. */
  readonly value?: Data;
}

export interface AttributeChange {
  readonly name: string;
  readonly before: Value | null;
  readonly after: Value | null;
  /** For a text of several lines, or a long array or hash: the lines of a unified diff, each behind a `-`, `+` or space. `@@` parts the hunks. */
  readonly diff?: readonly string[];
}

/** What happens to one resource of one node. The place is the part of the change that causes it. */
export interface ResourceChange extends Place {
  readonly action: 'add' | 'remove' | 'change';
  readonly reference: string;
  /** It has no condition and no doubt. */
  readonly certain: boolean;
  readonly condition: string | null;
  /** Why it only may happen. */
  readonly doubt: string | null;
  readonly attributes: readonly AttributeChange[];
  readonly refreshes: readonly string[];
}

export interface Audience {
  readonly nodes: readonly string[];
  /** Those of the nodes, and those that were evaluated by themselves. */
  readonly roles: readonly string[];
}

export type Change = ResourceChange & Audience;

/** Changes that read alike, and go to the same nodes. Their values are only what there is to show. */
export interface Group extends Audience {
  /** No other node has one of the roles. */
  readonly isWholeRoles: boolean;
  readonly changes: readonly ResourceChange[];
}

/** What happens to a node or role as a whole. */
export interface Event extends Place {
  readonly status: 'new' | 'gone' | 'failing' | 'repaired';
  readonly certain: boolean;
  readonly condition: string | null;
  readonly message: string | null;
}

export interface NodeEvent extends Event {
  readonly name: string;
  readonly kind: 'node' | 'role' | 'class' | 'define';
}

export interface Unplaced {
  readonly path: string;
  readonly reason: string;
  /** It may change some node all the same. */
  readonly mayMatter: boolean;
}

export interface Diff {
  readonly changes: readonly Change[];
  readonly groups: readonly Group[];
  readonly events: readonly NodeEvent[];
  /** The changed files that no catalog was seen to use. */
  readonly unplaced: readonly Unplaced[];
  /** What the answer does not cover. */
  readonly notes: readonly string[];
  /** By the name of each node. */
  readonly rolesOf: Readonly<Record<string, readonly string[]>>;
  /** How many were compared. */
  readonly knownNodes: number;
  readonly knownRoles: number;
}

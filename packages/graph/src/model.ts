import type { Edge, Inclusion } from '@pplint/catalog';
import type { Location } from '@pplint/project';

export interface Vertex {
  /** Unique in the graph. */
  readonly id: number;
  /** `unknown` stands for classes that cannot be named. */
  readonly kind: 'node' | 'class' | 'define' | 'resource' | 'unknown';
  readonly name: string;
  /** When the catalog has it, in words. */
  readonly condition: string | undefined;
  /** Why it, or what it holds, is not known. */
  readonly unknown: string | undefined;
  /** Some of its arrows are beyond the depth that was asked for. */
  readonly isCut: boolean;
}

export interface Arrow {
  readonly from: Vertex['id'];
  readonly to: Vertex['id'];
  readonly how: Inclusion['how'] | Edge['how'] | 'contains';
  /** In words. Only what it adds to the condition of `from`. */
  readonly condition: string | undefined;
  readonly inCycle: boolean;
  readonly at: Location | undefined;
}

export interface Graph {
  readonly kind: 'includes' | 'resources';
  /** The node or class. */
  readonly name: string;
  /** Every vertex can be reached from one of these. */
  readonly roots: readonly Vertex['id'][];
  readonly vertices: readonly Vertex[];
  readonly arrows: readonly Arrow[];
  /** Of includes, the classes that include one another. Of resources, each loop in its order. */
  readonly cycles: readonly (readonly string[])[];
  /** What the graph leaves out, and why. */
  readonly notes: readonly string[];
}

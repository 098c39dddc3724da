import type { Location } from '@pplint/project';
import type { EntryPoint } from '../model.ts';

export type Certainty = 'known' | 'partly known' | 'not known';

/** Where a value comes from. */
export interface Origin {
  /** `binding`: nothing more can be said, as of a lambda's parameter or `$title`. */
  readonly how: 'assignment' | 'argument' | 'default' | 'hiera' | 'enc' | 'binding';
  /** In code, or in the ENC's output. */
  readonly at: Location | undefined;
  /** For `hiera`, the data that gave the value. Otherwise, what its code looked up. */
  readonly data: readonly Location[];
}

export interface SeenValue {
  /** As Puppet code, with `${…}` for what is not known. A long one is cut short. */
  readonly text: string;
  /** Equal for values that may be shown as one. */
  readonly identity: string;
  readonly certainty: Certainty;
  readonly origin: Origin;
  /** In words; undefined if the node always has it. */
  readonly condition: string | undefined;
}

/** One assignment or parameter in one catalog. */
export interface SeenVariable {
  readonly name: string;
  /** Where it is bound. For `$title` and the like, the name of the definition. Undefined if the ENC sets it. */
  readonly at: Location | undefined;
  readonly values: readonly SeenValue[];
  /** Its loop or its instances give it more values than are kept. */
  readonly hasMore: boolean;
}

/** One call of a template. */
export interface Rendering {
  /** With `${…}` for what is not known. Undefined if it is a secret as a whole. */
  readonly text: string | undefined;
  readonly certainty: Certainty;
  /** The class or define instance that makes it. */
  readonly caller: string;
  readonly condition: string | undefined;
}

/** What one evaluation showed of the watched files, as plain data without secrets. */
export interface Observation {
  /** The class of the node's role, if it has one. */
  readonly role: string | undefined;
  readonly variables: readonly SeenVariable[];
  readonly renderings: readonly Rendering[];
  /** What the watched code's lookups took for granted, as clauses that can follow "assuming that". */
  readonly assumptions: readonly string[];
  /** It always fails, or ran out of steps. */
  readonly isCutShort: boolean;
}

/** It shares work between its evaluations, and so holds much memory. */
export type Observer = (entryPoint: EntryPoint) => Observation;

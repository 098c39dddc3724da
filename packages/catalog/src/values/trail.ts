import type { Value } from './value.ts';

/**
 * Gives each new unknown a print: a digest of all that it came from. In two revisions, unknowns with the same print
 * have the same real value. Only an evaluation for `pplint diff` has a trail; see `prints/`.
 */
export interface Trail {
  /** The fingerprint of the unknown that is being made. */
  next(): string;
  of(value: Value): string;
  /** What the current step has come by in some other way than by evaluating an expression. */
  add(...values: Value[]): void;
  /** Until `close`, new unknowns come from these values alone. */
  open(kind: string, ...values: Value[]): void;
  close(): void;
}

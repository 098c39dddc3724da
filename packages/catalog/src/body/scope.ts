import type { Condition } from '../logic/condition.ts';
import type { Binding } from '../values/settings.ts';

/** The variables of a body, a function, a template or a lambda. */
export class RuntimeScope {
  readonly variables = new Map<string, Binding>();
  /** Under which its code ended in `fail()`, so that what it left unassigned does not matter. */
  failures: Condition[] | undefined = undefined;
  /** It is, or lies in, a function or a template. Those see only the top scope, and what they declare belongs there. */
  readonly isAtTop: boolean;

  constructor(
    readonly when: Condition,
    /** For a lambda, the scope around it. */
    readonly outer: RuntimeScope | undefined,
    isAtTop = outer!.isAtTop,
  ) {
    this.isAtTop = isAtTop;
  }
}

import type { Condition } from '../logic/condition.ts';
import type { Binding } from '../values/settings.ts';

/** The variables of a body, a function, a template or a lambda. */
export class RuntimeScope {
  readonly variables = new Map<string, Binding>();
  /** Under which its code ended in `fail()`, so that what it left unassigned does not matter. */
  failures: Condition[] | undefined = undefined;
  /** It is, or lies in, a function or a template. Those do not see their caller's variables, and what they declare belongs to the top scope. */
  readonly isAtTop: boolean;
  /** Unlike a function, an EPP file sees the variables of the node. */
  seesNode: boolean;

  constructor(
    readonly when: Condition,
    /** For a lambda, the scope around it. */
    readonly outer: RuntimeScope | undefined,
    isAtTop = outer!.isAtTop,
  ) {
    this.isAtTop = isAtTop;
    this.seesNode = outer?.seesNode ?? false;
  }
}

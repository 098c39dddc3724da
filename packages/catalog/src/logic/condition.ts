/**
 * A node of a binary decision diagram: its index times two, plus one if it is negated. Equal conditions are the same
 * number, so joining all branches of an `if` gives back the condition around it.
 */
export type Condition = number;

export const ALWAYS: Condition = 0;
export const NEVER: Condition = 1;
export const not = (condition: Condition): Condition => condition ^ 1;
export const when = (holds: boolean): Condition => (holds ? ALWAYS : NEVER);

/** Every limit on one evaluation. Where one is reached the result is unknown, never wrong. */
export const BUDGETS = {
  /** Expressions evaluated, and items of values walked. */
  steps: 5_000_000,
  /** Classes and functions inside one another. */
  nesting: 120,
  /** A function or defined type inside itself, where it is known that it must go on. */
  recursion: 50,
  /** The same, where that is not known. */
  unsureRecursion: 1,
  /** Items in one array or hash, nested ones included. */
  items: 20_000,
  /** The same for a value of Hiera's, which is as large as people write it. */
  dataItems: 2_000_000,
  /** Characters in one string. */
  characters: 100_000,
  /** The same for a template, and for the text that it gives. */
  templateCharacters: 2_000_000,
  /** Steps in one run of a template. */
  rubySteps: 1_000_000,
  /** The same for a Ruby function, which past it is like any that is not run. */
  pluginSteps: 50_000,
  /** Ruby's expressions and calls inside one another. */
  rubyNesting: 300,
  /** Values that one expression may have under different conditions. */
  alternatives: 24,
  /** Evaluations of one class under conditions on facts that exclude each other. */
  classInstances: 12,
  /** The same, under conditions that cannot be decided. */
  unsureClassInstances: 2,
  /** Nodes in the diagram of one condition. */
  conditionSize: 200,
  /** Combinations of facts tried in proving one fault. */
  proofSteps: 3_000,
  /** Ordering edges that are listed one by one, as for a graph. */
  edges: 200_000,
  /** Edges followed in looking for a cycle whose conditions can hold together, beyond 20 times those of its group. */
  cycleSteps: 10_000,
} as const;

export type Budget = keyof typeof BUDGETS;

export class StepsSpent extends Error {}

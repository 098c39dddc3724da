// Compares the catalogs of two revisions, and gives the changes as plain data without secrets.
// It must not know git, or how a change is printed.
export { Comparison, type ComparisonOptions, type Outcome } from './comparison.ts';
export type * from './model.ts';
export { type Pair, pairNamed } from './pairs.ts';
export { onBoth, Side, type Sides } from './side.ts';
export { summarize } from './summary.ts';
export { HUNK_MARK } from './texts.ts';

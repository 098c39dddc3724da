export { Comparison, type ComparisonOptions, type Outcome } from './comparison.ts';
export type * from './model.ts';
export { type Pair, pairNamed } from './pairs.ts';
export { onBoth, Side, type Sides } from './side.ts';
export { summarize } from './summary.ts';
export { HUNK_MARK } from './texts.ts';

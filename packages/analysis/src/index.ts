export type * from './model.ts';
export type * from './types/model.ts';
export { Analysis } from './analysis.ts';
export { didYouMean } from './suggest.ts';
export { types } from './types/build.ts';
export { enumValues, matchType } from './types/explain.ts';
export { fits, optionsOf } from './types/match.ts';
export { capitalize, describeValue, printType } from './types/print.ts';
export { matchRegex } from './types/regex.ts';

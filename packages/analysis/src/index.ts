// Says what names and values mean without evaluating code: references, scopes, signatures, data types and secrets.
// It must not know nodes' catalogs, or any rule or its severity.
export type * from './model.ts';
export type * from './bolt/model.ts';
export type * from './types/model.ts';
export type * from './variables/erb-model.ts';
export { Analysis } from './analysis.ts';
export { readDocText } from './doc-comments.ts';
export { didYouMean, Spellings } from './suggest.ts';
export { argumentsOf, calledName, isDefinition, literalText } from './syntax.ts';
export { types } from './types/build.ts';
export { enumValues, matchType } from './types/explain.ts';
export { fits, optionsOf } from './types/match.ts';
export { capitalize, describeValue, printType } from './types/print.ts';
export { matchRegex } from '@pplint/project';
export * from './secrets/index.ts';
/** @internal */
export { QUOTED_SECRETS, SECRETS } from './secrets/quoted.ts';
export { structOf } from './types/core.ts';

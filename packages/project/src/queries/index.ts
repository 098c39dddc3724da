export { type Asked, Cell, CHANGED, digestOf, type Input, MOVED, type Question, SAME, type State } from './cell.ts';
/** @internal */
export { FileQuery, recallFileQuery } from './file-query.ts';
export { Inputs } from './inputs.ts';
export { defineProjectQuery, forgetProjectQueries, recallProjectQuery } from './project-query.ts';
export { LiveResults, type ResultOptions, type Results } from './results.ts';

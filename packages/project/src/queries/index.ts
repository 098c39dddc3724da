export {
  type Asked,
  Cell,
  CHANGED,
  digestOf,
  type Input,
  MOVED,
  type Question,
  SAME,
  type State,
  type Verifier,
} from './cell.ts';
/** @internal */
export { FileQuery, recallFileQuery } from './file-query.ts';
export { Inputs } from './inputs.ts';
export {
  defineProjectQuery,
  forgetProjectQueries,
  recallProjectQueriesLater,
  recallProjectQuery,
} from './project-query.ts';
export { LiveResults, type ResultOptions, type Results } from './results.ts';

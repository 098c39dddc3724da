// Pure functions that a few built-in rules share with the formatter, the evaluator and the readers, so that they cannot
// disagree. They give no access beyond the rule API, and are kept out of it so that they can change.
export { capitalize, checkedAttributes, fits, matchType, outermost, Spellings, types } from '@pplint/analysis';
export { layout, regexFault } from '@pplint/grammar';
export { flatMap, groupBy, normalName, perObject, withoutLeadingColons } from '@pplint/grammar/common';
export {
  type DataDocument,
  type DataProblem,
  type HieraConfig,
  type HieraLevel,
  entriesOf,
  exactVersion,
  fieldOf,
  isVersionRange,
  itemsOf,
  parseInterpolation,
  type ResourceType,
  stringOf,
  whyNoNodeReads,
} from '@pplint/project';

// The rule API, ours and users' alike. Every name here is a promise.
// prettier-ignore
export type {
  Analysis, Binding, Declared, DocComment, DocTag, Mismatch, PuppetType, Read, Reference, Scope, Signature,
} from '@pplint/analysis';
export {
  argumentsOf,
  calledName,
  capitalize,
  didYouMean,
  isSecretName,
  isSecretValue,
  literalText,
  matchRegex,
  matchType,
  optionsOf,
  secretFormOf,
  Spellings,
  types,
} from '@pplint/analysis';
export type * from '@pplint/catalog';
export type * from '@pplint/grammar';
export { layout, regexFault, walk } from '@pplint/grammar';
export { groupBy, normalName, perObject, withoutLeadingColons } from '@pplint/grammar/common';
// prettier-ignore
export type {
  BlindSpot, Builtins, DataDocument, DataEntry, DataNode, DataProblem, Fact, FileKind, HieraConfig, HieraLevel,
  HieraVariable, Location, Module, ModuleStatus, Project, ResourceType, SourceFile, TextFile,
} from '@pplint/project';
export {
  entriesOf,
  exactVersion,
  fieldOf,
  isVersionRange,
  itemsOf,
  parseInterpolation,
  stringOf,
  whyNoNodeReads,
} from '@pplint/project';
export type * from './rule.ts';
export { defineRule } from './rule.ts';

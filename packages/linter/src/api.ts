// All that a rule may import, whether it is ours or a user's.
export type * from '@pplint/grammar';
export { forEachChild, walk } from '@pplint/grammar';
export type * from './rule.ts';
export { defineRule } from './rule.ts';
export type { Builtins, DataNode, Fact, Project, SourceFile, TextFile } from '@pplint/project';
export type { Analysis, Binding, PuppetType } from '@pplint/analysis';
export { fits, optionsOf } from '@pplint/analysis';
export { layout } from '@pplint/grammar';
export type { Declared, Mismatch, Read, Reference, Scope, Signature } from '@pplint/analysis';
export {
  argumentsOf,
  calledName,
  capitalize,
  didYouMean,
  literalText,
  matchType,
  normalName,
  types,
} from '@pplint/analysis';
export { matchRegex } from '@pplint/analysis';
export type { DataEntry, HieraVariable, Module, ModuleStatus } from '@pplint/project';
export {
  entriesOf,
  exactVersion,
  fieldOf,
  isVersionRange,
  itemsOf,
  parseInterpolation,
  stringOf,
} from '@pplint/project';
export type * from '@pplint/catalog';
export type { Location } from '@pplint/project';

// The rule API, ours and users' alike. Every name here is a promise.
// prettier-ignore
export type {
  Analysis, Binding, BoltFault, Declared, DocComment, DocTag, ErbBareName, ErbRead, ErbVariables, Mismatch, PuppetType, Read,
  Reference, Scope, Signature,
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
export { groupBy, perObject } from '@pplint/base/collections';
export type * from '@pplint/catalog';
export type * from '@pplint/grammar';
export { layout, regexFault, walk } from '@pplint/grammar';
export { normalName, withoutLeadingColons } from '@pplint/grammar/names';
// prettier-ignore
export type {
  Assumption, BlindSpot, Builtins, CodeLayer, Conversion, DataDocument, DataEntry, DataMap, DataNode, DataProblem, Fact, FileKind, HieraConfig, HieraLevel,
  HieraVariable, LayerModules, Location, Module, ModuleStatus, Project, ResourceType, SourceFile, TextFile,
} from '@pplint/project';
export {
  autoloadFile,
  entriesOf,
  erbSyntaxError,
  erbTagsIn,
  exactVersion,
  fieldOf,
  isSiteModule,
  isVersionRange,
  itemsOf,
  layerIn,
  layerModules,
  layerOf,
  meetsRange,
  mergeStrategies,
  parseInterpolation,
  profileNamespaces,
  ruby3SyntaxIn,
  rubySyntaxError,
  spdxLicenses,
  stringOf,
  toVersion5,
  usesThatLoad,
  whyNoNodeReads,
} from '@pplint/project';
export type * from './rule.ts';
export { defineRule } from './rule.ts';

// The rule API, ours and users' alike. Every name here is a promise.
// prettier-ignore
export type {
  Analysis, Binding, Declared, DocComment, DocTag, Mismatch, PuppetType, Read, Reference, Scope, Signature,
} from '@pplint/analysis';
export {
  argumentsOf,
  calledName,
  didYouMean,
  isSecretName,
  isSecretValue,
  literalText,
  matchRegex,
  optionsOf,
  secretFormOf,
} from '@pplint/analysis';
export type * from '@pplint/catalog';
export type * from '@pplint/grammar';
export { walk } from '@pplint/grammar';
// prettier-ignore
export type {
  BlindSpot, Builtins, DataEntry, DataNode, Fact, FileKind, HieraVariable, Location, Module, ModuleStatus, Project,
  SourceFile, TextFile,
} from '@pplint/project';
export type * from './rule.ts';
export { defineRule } from './rule.ts';

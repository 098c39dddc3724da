// Ruby and ERB as trees. It has an entry of its own, since Prism's types are not among the published ones.
export { ERB_OUTPUT, parseErb, plainTextOfErb } from './erb.ts';
export type { RubyError } from './error.ts';
export { parseRuby } from './prism.ts';
export * from './tree.ts';
export {
  argumentsOf,
  callsIn,
  firstArgumentOf,
  hashOf,
  isCallOf,
  literalOf,
  nameOf,
  type RubyCall,
  statementsOf,
} from './literals.ts';
export { isTemplateName, mayBeDefinedForTemplates } from './template-methods.ts';

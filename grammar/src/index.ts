// Turns the text of one Puppet file into tokens, comments and a tree, and says what Puppet would refuse in it.
// It must not know other files, or what a name refers to.
export type * from './ast.ts';
export type * from './parsed.ts';
export { applyEdits } from './edits.ts';
export { Lines, type Position } from './lines.ts';
export { childrenOf, forEachChild, walk } from './walk.ts';
// Each use of this namespace is a call in the bundle, so all but rules import `@pplint/grammar/layout` instead.
export * as layout from './layout/for-rules.ts';
export { dialectOf, limitOf, parse, tokensOf } from './parse.ts';
export { isJson } from './validation/literals.ts';
export { regexFault } from './validation/regex.ts';
export { toPn } from './pn.ts';

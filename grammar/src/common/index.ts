// Small functions that every layer needs. They import nothing, so using one does not load the parser.
export { flatMap, groupBy, perObject } from './collections.ts';
export { normalName, withoutLeadingColons } from './names.ts';
export { codeBlock, counted, escapeRegex, fenceFor, listed, singleQuoted } from './text.ts';

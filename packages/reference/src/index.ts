// Writes the text of a module's REFERENCE.md, and of new classes and other scaffolds.
// It must not know catalogs or findings, and it writes no file.
export { editsLost, isReference, lossesBetween } from './losses.ts';
export { toMarkdown } from './markdown.ts';
export { readModule } from './read-module.ts';
export { scaffold, SCAFFOLD_KINDS } from './scaffolds.ts';
export { sealed, unsealed } from './seal.ts';

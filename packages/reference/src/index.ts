export { editsLost, isReference, lossesBetween } from './losses.ts';
export { toMarkdown } from './markdown.ts';
export { readModule } from './read-module.ts';
export { scaffold, SCAFFOLD_KINDS } from './scaffolds.ts';
export { sealed, unsealed } from './seal.ts';

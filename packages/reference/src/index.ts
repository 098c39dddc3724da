export { lossesBetween } from './losses.ts';
export { MARKER, toMarkdown } from './markdown.ts';
export { readModule } from './read-module.ts';
export { scaffold, SCAFFOLD_KINDS } from './scaffolds.ts';

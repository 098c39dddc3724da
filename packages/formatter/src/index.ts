export { format, type FormatOptions } from './format.ts';
export { FormatError } from './format-error.ts';

// Lays out Puppet code, and checks that its tree and its comments are still the same.
// It must not know the project around a file, or any rule.
export { format, type FormatOptions } from './format.ts';
export { FormatError } from './format-error.ts';

// What `import 'pplint'` gives. Every name here is a promise.
// It must not know how any of it works, and only exports again.
export { format, FormatError, type FormatOptions } from '@pplint/formatter';
export type { Finding } from '@pplint/linter';
export * from '@pplint/linter/api';
export { RuleTester } from '@pplint/linter/testing';

export * from '@pplint/base/collections';
export * from '@pplint/base/escaping';
export * from '@pplint/base/wording';
export * from '../names.ts';

export { createCatalogs } from './catalogs.ts';
export type * from './model.ts';

export { createCatalogs } from './catalogs.ts';
export { Digraph } from './checks/digraph.ts';
export type * from './model.ts';

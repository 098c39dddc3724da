export { createCatalogs } from './catalogs.ts';
export { hostOf } from './hosts.ts';
export { stronglyConnected } from './checks/graph.ts';
export type * from './model.ts';

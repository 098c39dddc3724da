export { createCatalogs } from './catalogs.ts';
export { hostOf } from './entry-points.ts';
export { stronglyConnected } from './phases/graph.ts';
export type * from './model.ts';

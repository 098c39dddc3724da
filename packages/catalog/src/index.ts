// Evaluates code as far as it can be known, and gives each node's resources and faults as data.
// It must not know rules, or how a fault is shown.
export { createCatalogs } from './catalogs.ts';
export { Digraph } from './checks/digraph.ts';
export type * from './model.ts';

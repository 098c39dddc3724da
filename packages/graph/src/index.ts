// Makes graphs of a catalog, and tells which nodes a changed file reaches.
// It must not know git, or how a graph is drawn.
export { affectedBy } from './affected/affected.ts';
export { ChangeSet, type Effect } from './affected/change-set.ts';
export { isAside } from './affected/changes.ts';
export type * from './affected/model.ts';
export { toDepth } from './depth.ts';
export { firstNames } from './gaps.ts';
export { includeGraph } from './includes.ts';
export type * from './model.ts';
export { orderingGraph } from './ordering.ts';

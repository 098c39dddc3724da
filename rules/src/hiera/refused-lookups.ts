import type { CatalogContext } from '@pplint/linter/api';
import { reportFault } from '../catalog/support.ts';

/** Values that some node's lookup cannot merge, dig into or convert. */
export function reportRefusedLookups(context: CatalogContext): void {
  for (const fault of context.catalog.faults('refusedLookup')) {
    const { at, usedAt, message, key } = fault;
    reportFault(context, fault, {
      message: `${message}, so the lookup of '${key}' fails`,
      related: at.path === usedAt.path ? [] : [{ at: usedAt, message: 'looked up here' }],
    });
  }
}

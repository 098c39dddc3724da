export type * from './model.ts';
import type { Analysis } from '@pplint/analysis';
import type { Catalogs } from './model.ts';

export function createCatalogs(_analysis: Analysis): Catalogs {
  return {
    siteEntryPoints: () => [],
    entryPointsIn: () => [],
    evaluate: (entryPoint) => ({ entryPoint, reached: [] }),
  };
}

import type { Module } from '../model.ts';
import type { Site } from '../site.ts';
import type { Hiera } from './model.ts';

const reason = 'Hiera is not read yet';

export class ProjectHiera implements Hiera {
  constructor(_site: Site) {}
  isData = (_path: string, _module: Module | undefined): boolean => false;
  config: Hiera['config'] = () => undefined;
  sources: Hiera['sources'] = () => [];
  sourcesAt: Hiera['sourcesAt'] = () => [];
  entries: Hiera['entries'] = () => undefined;
  layers: Hiera['layers'] = () => [{ kind: 'opaque', reason }];
  selects: Hiera['selects'] = () => undefined;
  options: Hiera['options'] = () => ({ merge: 'first', hasMergeOptions: false, convertTo: undefined, certain: false });
  lookup: Hiera['lookup'] = () => ({ layers: [], merge: 'first', result: { status: 'unknown', reason } });
}

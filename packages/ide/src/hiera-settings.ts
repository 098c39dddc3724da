import type { DataEntry, Project } from '@pplint/project';
import { filesMentioning, hieraFiles } from './files.ts';

/** A place where Hiera data gives a key its value. */
export interface HieraSetting {
  readonly path: string;
  readonly entry: DataEntry;
  /** The name of the hierarchy's level. */
  readonly level: string | undefined;
}

/** In the order of the search. */
export function hieraSettings(project: Project, key: string): HieraSetting[] {
  const layers = project.hiera.layers(key);
  const settings = new Map<string, HieraSetting>();
  for (const layer of layers) {
    if (layer.kind !== 'entry' || settings.has(layer.source.path)) continue;
    settings.set(layer.source.path, { path: layer.source.path, entry: layer.entry, level: layer.source.level.name });
  }
  // A backend that we cannot follow most likely reads the data that is here.
  const unplaced = layers.some(({ kind }) => kind === 'opaque') ? hieraFiles(project) : [];
  for (const { path } of filesMentioning(project, unplaced, key)) {
    const entry = project.hiera.entries(path)?.get(key);
    if (entry && !settings.has(path)) settings.set(path, { path, entry, level: undefined });
  }
  return [...settings.values()];
}

import { perObject } from '@pplint/base/collections';
import type { DataEntry, Project } from '@pplint/project';
import { hieraFiles } from './files.ts';

/** A place where Hiera data gives a key its value. */
interface HieraSetting {
  readonly path: string;
  readonly entry: DataEntry;
  /** The name of the hierarchy's level. */
  readonly level: string | undefined;
}

type KeyIndex = ReadonlyMap<string, readonly string[]>;

/** The top-level keys of YAML in its usual layout. Parsing a large site's data takes seconds, and this does not. */
export const keysIn = (text: string): string[] =>
  text.match(/(?<=^\uFEFF?['"]?)\w[\w:-]*(?=['"]?(?<!:):(?:\s|$))/gm) ?? [];

const lazyIndex = perObject((project: Project): (() => KeyIndex) => {
  const keysAt = project.inputs.memo((path: string) => {
    const text = project.inputs.read(path);
    if (path.endsWith('.json')) return [...(project.hiera.entries(path)?.keys() ?? [])];
    return typeof text === 'string' ? keysIn(text) : [];
  });
  const paths = project.inputs.lazy(() => hieraFiles(project));
  const build = (): KeyIndex => {
    const index = new Map<string, string[]>();
    for (const path of paths()) for (const key of keysAt(path)) if (!index.get(key)?.push(path)) index.set(key, [path]);
    return index;
  };
  return project.inputs.lazy(build);
});

/** The files that set each key. */
export const hieraKeyIndex = (project: Project): KeyIndex => lazyIndex(project)();

/** In the order of the search. */
export function hieraSettings(project: Project, key: string): HieraSetting[] {
  const layers = project.hiera.layers(key);
  const settings = new Map<string, HieraSetting>();
  for (const layer of layers) {
    if (layer.kind !== 'entry' || settings.has(layer.source.path)) continue;
    settings.set(layer.source.path, { path: layer.source.path, entry: layer.entry, level: layer.source.level.name });
  }
  // A backend that we cannot follow most likely reads the data that is here.
  const unplaced = layers.some(({ kind }) => kind === 'opaque') ? hieraKeyIndex(project).get(key) : undefined;
  for (const path of unplaced ?? []) {
    const entry = project.hiera.entries(path)?.get(key);
    if (entry && !settings.has(path)) settings.set(path, { path, entry, level: undefined });
  }
  return [...settings.values()];
}

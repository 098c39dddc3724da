import {
  baseTypeOf,
  type DataEntry,
  type HieraLookup,
  type HieraPath,
  type HieraScope,
  type HieraSource,
  type Project,
} from '@pplint/project';
import { shown } from '../files.ts';

/** One line of the search. */
export interface Step {
  /** `environment`, or the module's name. */
  readonly layer: string;
  readonly level: string | null;
  /** A file, or the path as `hiera.yaml` has it where no file applies. */
  readonly path: string | null;
  readonly line: number | null;
  readonly outcome: 'wins' | 'merged' | 'hidden' | 'possible' | 'unknown' | 'not set' | 'no file';
  /** The value as it is written, or why it is unknown. */
  readonly detail: string | null;
}

function placeOf(project: Project, path: string, { key, value }: DataEntry): Pick<Step, 'path' | 'line' | 'detail'> {
  const { text, lines } = project.text(path)!;
  const written = text.slice(value.start, value.end).trim().replace(/\s+/g, ' ');
  return {
    path: shown(path),
    line: lines.lineAt(key.start),
    detail: value.kind === 'unknown' ? `(${value.reason})` : written,
  };
}

/** Without a `hiera.yaml` that is sure, any other data file that has the key may be the one. */
function stepsWithoutHierarchy(project: Project, key: string): Step[] {
  return project.hiera.dataFiles().flatMap((path) => {
    const mayHold = project.hiera.sourcesAt(path).length === 0 && project.text(path)?.text.includes(key);
    const entry = mayHold ? project.hiera.entries(path)?.get(key) : undefined;
    return entry ? { layer: 'environment', level: null, ...placeOf(project, path, entry), outcome: 'possible' } : [];
  });
}

/** Every path of every level, in the order of the search, with what it has for the key. */
export function stepsOf(project: Project, key: string, scope: HieraScope, lookup: HieraLookup): Step[] {
  const { hiera } = project;
  const layers = hiera.index.layers(key);
  const isSensitive = baseTypeOf(hiera.options(key, scope).convertTo ?? '') === 'sensitive';
  const module = key.includes('::') ? project.module(key.split('::')[0]!) : undefined;
  const consulted = new Map(lookup.layers.map(({ layer, certain }) => [layer, certain]));
  const layerAt = new Map(layers.flatMap((layer) => (layer.source ? [[layer.source, layer] as const] : [])));
  const isDecided = lookup.layers.every(({ certain }) => certain);
  /** A file that is certain to be read has the key. The lookup itself ends at the first thing that it cannot know. */
  let isSettled = false;
  const nothing = { level: null, path: null, line: null, detail: null };

  function stepAt(source: HieraSource): Partial<Step> & Pick<Step, 'outcome'> {
    const layer = layerAt.get(source)!;
    const path = shown(source.path);
    if (layer.kind === 'opaque') return { path, outcome: 'unknown', detail: layer.reason };
    const counts =
      lookup.merge === 'first' ? (isDecided ? 'wins' : 'possible') : consulted.get(layer) ? 'merged' : 'possible';
    const place = { ...placeOf(project, source.path, layer.entry), ...(isSensitive && { detail: '(Sensitive)' }) };
    const unreached = isSettled || lookup.result.status !== 'unknown' ? 'hidden' : 'possible';
    isSettled ||= lookup.merge === 'first' && hiera.selects(source, scope) === true;
    return { ...place, outcome: consulted.has(layer) ? counts : unreached };
  }

  function stepsVia(via: HieraPath, sources: readonly HieraSource[]): ReturnType<typeof stepAt>[] {
    const possible = sources.filter((source) => source.via === via && hiera.selects(source, scope) !== false);
    // The search may have come to them in another order than that of their names.
    const searched = new Set(
      [...consulted.keys(), ...layers].flatMap(({ source }) => (source?.via === via ? source : [])),
    );
    const setting = [...searched].filter((source) => hiera.selects(source, scope) !== false);
    if (setting.length > 0) return setting.map(stepAt);
    const isSelected = possible.length === 1 && hiera.selects(possible[0]!, scope);
    return [
      { path: isSelected ? shown(possible[0]!.path) : via.text, outcome: possible.length > 0 ? 'not set' : 'no file' },
    ];
  }

  const opaque = layers.flatMap((layer) =>
    layer.kind === 'opaque' && !layer.source && !layer.assumed?.isGuess ? layer : [],
  );
  const inLevels = (module ? [undefined, module] : [undefined]).flatMap((owner) =>
    (hiera.config(owner)?.levels ?? []).flatMap((level) => {
      const unknown = opaque
        .filter((each) => each.level === level)
        .map(({ reason }) => ({ outcome: 'unknown', detail: reason }) as const);
      const steps =
        level.isReadable || level.mayHavePlainFiles
          ? level.paths.flatMap((via) => stepsVia(via, hiera.sources(owner)))
          : [];
      const all = [...unknown, ...steps.filter(({ outcome }) => unknown.length === 0 || outcome !== 'no file')];
      return all.map((step): Step => ({ layer: owner?.name ?? 'environment', ...nothing, level: level.name, ...step }));
    }),
  );
  const unseen = opaque.filter(({ level }) => !level);
  return [
    ...unseen.map(({ reason }): Step => ({ layer: 'elsewhere', ...nothing, outcome: 'unknown', detail: reason })),
    ...(hiera.config() && !hiera.config()!.isGuess ? [] : stepsWithoutHierarchy(project, key)),
    ...inLevels,
  ];
}

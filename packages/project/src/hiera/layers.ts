// What may set a key, in the order of the search, before anything is known of the node.
import type { Module } from '../model.ts';
import { baseName, relativePath } from '../paths.ts';
import { matchRegex } from '../ruby/regex.ts';
import type { Site } from '../site.ts';
import { entriesOf } from '../yaml/nodes.ts';
import { inCustomFile, sectionsIn } from './custom-files.ts';
import { nameKindOf } from './host-names.ts';
import { wordsIn } from './key-index.ts';
import { keySearch } from './key-search.ts';
import type { Hiera, HieraIndex, HieraLayer, HieraLevel, HieraPath } from './model.ts';
import { filesAt } from './sources.ts';
import { assumedOf, GUESSED_CONFIG } from './unseen.ts';

type Data = Pick<Hiera, 'config' | 'sources' | 'sourcesAt' | 'dataFiles' | 'entries' | 'standIns' | 'beyondLevels'>;

const SOUNDS_LIKE_STAND_IN = /^(?:\w+[_-])?(?:dummy|fake|mock|stub|placeholder)s?(?:[_-]\w+)?\.\w+$/i;

const mayMatch = (pattern: string, key: string): boolean => matchRegex(pattern, key) !== null;
const moduleOfKey = (key: string): string | undefined => /^([a-z]\w*)::/.exec(key)?.[1];

const isPlaceholder = (layer: HieraLayer): boolean =>
  layer.kind === 'entry' && layer.entry.value.kind === 'scalar' && layer.entry.value.value === null;

/** Its value is there so that tests pass, or to be filled in. */
const isStandIn = (layer: HieraLayer): boolean =>
  isPlaceholder(layer) || (layer.kind === 'entry' && SOUNDS_LIKE_STAND_IN.test(baseName(layer.source.path)));

const withoutAssumption = (layer: HieraLayer): HieraLayer =>
  layer.kind === 'opaque' && layer.assumed && !layer.assumed.isGuess ? { ...layer, assumed: undefined } : layer;

/** `data` gives the far-fetched sources too. */
export function createIndex(site: Site, data: Data): HieraIndex {
  const { files, modules } = site;
  const { inputs } = files;
  const wordsOf = inputs.memo((path: string) => wordsIn(files, path));
  const context = { inputs, hiera: data };
  const searchIn = inputs.memo((module: Module | undefined) => keySearch(context, data.sources(module), wordsOf));
  const searchInStandIns = inputs.lazy(() => keySearch(context, data.standIns(), wordsOf));
  const searchInUnplaced = inputs.lazy(() => {
    const paths = data.config(undefined)?.isGuess ? data.dataFiles(undefined) : [];
    const unplaced = paths.flatMap((path) => (data.sourcesAt(path).every((it) => it.isFarFetched) ? { path } : []));
    return keySearch(context, unplaced, wordsOf);
  });
  const ofLevels = inputs.memo((module: Module | undefined) =>
    data.config(module)!.levels.map((level) => {
      const own = level.matchesOn ? data.sources(module).filter((source) => source.level === level) : [];
      const { opaque: reason } = level;
      return {
        level,
        unseen: reason && ({ kind: 'opaque', reason, level, assumed: assumedOf(level, data.sources(module)) } as const),
        sections: own.flatMap((source) => sectionsIn(files, source, data.entries(source.path))),
      };
    }),
  );

  function layersIn(module: Module | undefined, key: string): HieraLayer[] {
    const found = data.config(module);
    if (!found) return [];
    if (!found.readable || found.problems.length > 0) return [{ kind: 'opaque', reason: 'hiera.yaml has a mistake' }];
    const holders = searchIn(module)(key);
    const mayAnswer = ({ confinedTo }: HieraLevel): boolean =>
      confinedTo.length === 0 || confinedTo.some((pattern) => mayMatch(pattern, key));
    const layers: HieraLayer[] = [];
    for (const { level, unseen, sections } of ofLevels(module)) {
      if (!level.isReadable && !mayAnswer(level)) continue;
      if (unseen) layers.push(unseen);
      for (const { source, entries } of sections)
        if (entries.has(key)) layers.push({ kind: 'entry', source, entry: entries.get(key)! });
      for (const { source, entry } of holders) {
        if (source.level !== level || (entry && sections.length > 0)) continue;
        if (!entry) layers.push({ kind: 'opaque', reason: 'a data file cannot be read', level, source });
        else layers.push(level.isReadable ? { kind: 'entry', source, entry } : inCustomFile(source, entry));
      }
    }
    return layers.some(isStandIn) ? layers.map(withoutAssumption) : layers;
  }

  /** A file that a guessed hierarchy does not reach may count for any node. Only a host's own data is sure to go first. */
  function withUnplaced(layers: HieraLayer[], key: string): HieraLayer[] {
    const [holder] = searchInUnplaced()(key);
    if (!holder) return layers;
    const reason = `it is not known which nodes read ${relativePath(site.root.directory, holder.source.path)}`;
    const isOfHost = ({ source }: HieraLayer): boolean =>
      !!source?.bindings.some(({ variable }) => nameKindOf(variable));
    const rank = data.config(undefined)!.origin === 'inferred' ? layers.findLastIndex(isOfHost) + 1 : layers.length;
    return layers.toSpliced(rank, 0, { kind: 'opaque', reason });
  }

  /** The global layer is taken to fill in what the environment leaves out or leaves empty, and to override nothing. */
  function siteLayers(key: string): HieraLayer[] {
    const own = withUnplaced(layersIn(undefined, key), key);
    if (data.config(undefined)?.isGuess) own.unshift(GUESSED_CONFIG);
    const standIn = searchInStandIns()(key).find(({ entry }) => entry)?.source;
    const shown = standIn && relativePath(site.root.directory, standIn.path);
    const beyond = shown
      ? { reason: `${shown} has a stand-in for a value that is on the server` }
      : data.beyondLevels();
    if (!beyond) return own;
    const unseen = { kind: 'opaque', ...beyond } as const;
    return own.some(isPlaceholder) ? [withoutAssumption(unseen), ...own] : [...own, unseen];
  }

  const optionFiles = inputs.memo((module: Module | undefined) =>
    layersIn(module, 'lookup_options').flatMap((layer) => {
      if (layer.kind !== 'entry') return [];
      const byName = entriesOf(layer.entry.value);
      const computed = [...byName.values()].filter(({ name }) => name.startsWith('^') || name.includes('%{'));
      return { source: layer.source, byName, computed };
    }),
  );
  const finderFor = inputs.memo((via: HieraPath) => inputs.memo((text: string) => filesAt(files, via, text)));

  return {
    layers: inputs.memo((key: string): HieraLayer[] => {
      const own = siteLayers(key);
      const name = moduleOfKey(key);
      const module = name === undefined ? undefined : modules.named(name);
      if (module) return [...own, ...layersIn(module, key)];
      const absent = name === undefined ? undefined : site.withoutModule(name);
      return absent?.status === 'unknown' ? [...own, { kind: 'opaque', reason: absent.reason }] : own;
    }),
    optionLayers: inputs.memo((key: string) => {
      const module = modules.named(moduleOfKey(key) ?? '');
      return [...optionFiles(undefined), ...(module ? optionFiles(module) : [])].flatMap(
        ({ source, byName, computed }) => {
          const fitting = computed.filter(({ name }) => name.includes('%{') || mayMatch(name, key));
          const entries = byName.has(key)
            ? [byName.get(key)!, ...fitting].sort((a, b) => a.key.start - b.key.start)
            : fitting;
          return entries.length > 0 ? { source, entries } : [];
        },
      );
    }),
    sourcesAt: data.sourcesAt,
    filesAt: (via, text) => finderFor(via)(text),
    isOnlyLevel: (level) =>
      data.config(level.module)!.levels.every((other) => other === level || other.isDefault !== level.isDefault),
  };
}

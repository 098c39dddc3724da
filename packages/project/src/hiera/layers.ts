// What may set a key, in the order of the search, before anything is known of the node.
import type { Module } from '../model.ts';
import { parentOf, relativePath } from '../paths.ts';
import { matchRegex } from '../ruby/regex.ts';
import type { Site } from '../site.ts';
import { entriesOf } from '../yaml/nodes.ts';
import { wordsIn } from './key-index.ts';
import { keySearch } from './key-search.ts';
import type { Hiera, HieraIndex, HieraLayer, HieraLevel, HieraPath } from './model.ts';
import { filesAt } from './sources.ts';

type Data = Pick<Hiera, 'config' | 'sources' | 'sourcesAt' | 'directories' | 'entries' | 'standIns'>;

const mayMatch = (pattern: string, key: string): boolean => matchRegex(pattern, key) !== null;
const moduleOfKey = (key: string): string | undefined => /^([a-z]\w*)::/.exec(key)?.[1];

const isPlaceholder = (layer: HieraLayer): boolean =>
  layer.kind === 'entry' && layer.entry.value.kind === 'scalar' && layer.entry.value.value === null;

/** Why the server may have data for any key, beyond the levels of the environment. */
export function whySiteDataUnseen(site: Site, data: Pick<Hiera, 'config' | 'directories'>): string | undefined {
  const found = data.config(undefined);
  if (found && parentOf(found.path) !== site.root.directory)
    return "this hiera.yaml is not the environment's own, so the server may have other data";
  if (found)
    return found.version === 3
      ? "a version 3 hiera.yaml is not the environment's own, so the server may have other data"
      : undefined;
  if (data.directories(undefined).length > 0) return 'the hiera.yaml for this data is not in the repository';
  return site.whyIncomplete() && "the site's Hiera data is not here";
}

/** `data` gives the far-fetched sources too. */
export function createIndex(site: Site, data: Data): HieraIndex {
  const { files, modules } = site;
  const { inputs } = files;
  const wordsOf = inputs.memo((path: string) => wordsIn(files, path));
  const context = { inputs, hiera: data };
  const searchIn = inputs.memo((module: Module | undefined) => keySearch(context, data.sources(module), wordsOf));
  const searchInStandIns = inputs.lazy(() => keySearch(context, data.standIns(), wordsOf));
  const unseenSiteData = inputs.lazy(() => whySiteDataUnseen(site, data));

  function layersIn(module: Module | undefined, key: string): HieraLayer[] {
    const found = data.config(module);
    if (!found) return [];
    if (!found.readable || found.problems.length > 0) return [{ kind: 'opaque', reason: 'hiera.yaml has a mistake' }];
    const holders = searchIn(module)(key);
    const mayAnswer = ({ confinedTo }: HieraLevel): boolean =>
      confinedTo.length === 0 || confinedTo.some((pattern) => mayMatch(pattern, key));
    return found.levels.flatMap((level) => {
      const layers: HieraLayer[] =
        level.opaque && mayAnswer(level) ? [{ kind: 'opaque', reason: level.opaque, level }] : [];
      for (const { source, entry } of holders) {
        if (source.level !== level) continue;
        if (entry) layers.push({ kind: 'entry', source, entry });
        else layers.push({ kind: 'opaque', reason: 'a data file cannot be read', level, source });
      }
      return layers;
    });
  }

  /** The global layer is taken to fill in what the environment leaves out or leaves empty, and to override nothing. */
  function siteLayers(key: string): HieraLayer[] {
    const own = layersIn(undefined, key);
    const standIn = searchInStandIns()(key).find(({ entry }) => entry)?.source;
    const shown = standIn && relativePath(site.root.directory, standIn.path);
    const reason = unseenSiteData() ?? (shown && `${shown} has a stand-in for a value that is on the server`);
    if (!reason) return own;
    const unseen = { kind: 'opaque', reason } as const;
    return own.some(isPlaceholder) ? [unseen, ...own] : [...own, unseen];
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

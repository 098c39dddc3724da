import { groupBy } from '@pplint/grammar/common';
import type { Module } from '../model.ts';
import { isInside, joinPath, parentOf } from '../paths.ts';
import { matchRegex } from '../ruby/regex.ts';
import type { Site } from '../site.ts';
import type { DataEntry, DataNode } from '../yaml/model.ts';
import { entriesOf, fieldOf, itemsOf, stringOf } from '../yaml/nodes.ts';
import { readConfig } from './config.ts';
import { formatOf } from './format.ts';
import { Lookup } from './lookup.ts';
import type { Hiera, HieraLayer, HieraLevel, HieraSource, LookupOptions, MergeStrategy } from './model.ts';
import { selects, sourcesOf } from './sources.ts';

export const DATA_FILE = /\.(?:e?yaml|yml|json)$/;
const WORD = /[\w:.-]+/g;
const PLAIN_KEY = /^[\w:.-]*[\w.-]$/;
const NO_OPTIONS: LookupOptions = { merge: 'first', hasMergeOptions: false, convertTo: undefined, certain: true };

const mayMatch = (pattern: string, key: string): boolean => matchRegex(pattern, key) !== null;

function hideCiphertext(node: DataNode): DataNode {
  if (node.kind === 'list') return { ...node, items: node.items.map(hideCiphertext) };
  if (node.kind === 'map') {
    return {
      ...node,
      entries: new Map(
        [...node.entries].map(([name, entry]) => [name, { ...entry, value: hideCiphertext(entry.value) }]),
      ),
    };
  }
  return stringOf(node)?.includes('ENC[')
    ? { kind: 'unknown', reason: 'it is encrypted', start: node.start, end: node.end }
    : node;
}

function readOptions(node: DataNode): LookupOptions {
  const merge = fieldOf(node, 'merge');
  const strategy = stringOf(fieldOf(merge, 'strategy') ?? merge) ?? 'first';
  const isKnown = /^(?:first|unique|hash|deep)$/.test(strategy);
  return {
    merge: isKnown ? (strategy as MergeStrategy) : 'first',
    hasMergeOptions: entriesOf(merge).size > 1,
    convertTo: stringOf(itemsOf(fieldOf(node, 'convert_to'))[0]),
    certain: isKnown,
  };
}

export function createHiera(site: Site, siteConfig: string | undefined): Hiera {
  const { files, modules } = site;
  const { inputs } = files;
  const { directory: root, shape } = site.root;
  const hasEnvironmentLayer = shape === 'environment' || shape === 'bolt';
  const homeOf = (module: Module | undefined): string => module?.directory ?? root;

  const config = inputs.memo((module: Module | undefined) => {
    const isOwnLayer = module ? !hasEnvironmentLayer || module.directory !== root : hasEnvironmentLayer;
    const home = homeOf(module);
    const path = (module ? undefined : siteConfig) ?? joinPath(home, 'hiera.yaml');
    return isOwnLayer ? readConfig(files, { path, home, module }) : undefined;
  });
  const sources = inputs.memo((module: Module | undefined) => {
    const found = config(module);
    return found ? sourcesOf(files, found, homeOf(module)) : [];
  });
  const sourcesByPath = inputs.memo((module: Module | undefined) => groupBy(sources(module), ({ path }) => path));
  const sourcesAt = (path: string): HieraSource[] => {
    const module = modules.around(parentOf(path));
    return (module ? [undefined, module] : [undefined]).flatMap((layer) => sourcesByPath(layer).get(path) ?? []);
  };
  const directories = inputs.memo((module: Module | undefined): string[] => {
    const home = homeOf(module);
    const levels = config(module)?.levels ?? [];
    const usual =
      !module && hasEnvironmentLayer && levels.length === 0
        ? ['data', 'hieradata'].map((name) => joinPath(root, name))
        : [];
    const all = [...levels.filter(({ paths }) => paths.length > 0).map(({ directory }) => directory), ...usual];
    return [...new Set(all)].filter(
      (each) => each !== home && isInside(home, each) && inputs.kind(each) === 'directory',
    );
  });

  const entries = inputs.memo((path: string): ReadonlyMap<string, DataEntry> | undefined => {
    const document = files.data(path, formatOf(sourcesAt(path)));
    if (!document?.readable) return undefined;
    const isEncrypted = document.root && files.text(path)!.text.includes('ENC[');
    return entriesOf(isEncrypted ? hideCiphertext(document.root) : document.root);
  });

  // Parsing YAML is slow, so a file is parsed only once a key is asked for that occurs in its text.
  const wordsIn = inputs.memo((path: string) => {
    const words = files.text(path)?.text.match(WORD);
    return files.text(path) && new Set(words?.map((word) => (word.endsWith(':') ? word.slice(0, -1) : word)));
  });
  const sourceIndex = inputs.memo((module: Module | undefined) => {
    const byWord = new Map<string, number[]>();
    const unreadable: number[] = [];
    for (const [index, { path }] of sources(module).entries()) {
      const words = wordsIn(path);
      if (!words) unreadable.push(index);
      for (const word of words ?? []) if (byWord.get(word)?.push(index) === undefined) byWord.set(word, [index]);
    }
    return { byWord, unreadable };
  });

  function candidates(module: Module | undefined, key: string): readonly HieraSource[] {
    const all = sources(module);
    if (!PLAIN_KEY.test(key)) return all;
    const { byWord, unreadable } = sourceIndex(module);
    return [...(byWord.get(key) ?? []), ...unreadable].sort((a, b) => a - b).map((index) => all[index]!);
  }

  function layersIn(module: Module | undefined, key: string): HieraLayer[] {
    const found = config(module);
    if (!found) return [];
    if (!found.readable || found.problems.length > 0) return [{ kind: 'opaque', reason: 'hiera.yaml has a mistake' }];
    const reachable = candidates(module, key);
    const mayAnswer = ({ confinedTo }: HieraLevel): boolean =>
      confinedTo.length === 0 || confinedTo.some((pattern) => mayMatch(pattern, key));
    return found.levels.flatMap((level) => {
      const layers: HieraLayer[] =
        level.opaque && mayAnswer(level) ? [{ kind: 'opaque', reason: level.opaque, level }] : [];
      for (const source of reachable) {
        if (source.level !== level) continue;
        const keys = entries(source.path);
        const entry = keys?.get(key);
        if (entry) layers.push({ kind: 'entry', source, entry });
        else if (!keys) layers.push({ kind: 'opaque', reason: 'a data file cannot be read', level, source });
      }
      return layers;
    });
  }

  const unseenSiteData = inputs.lazy((): string | undefined => {
    const found = config(undefined);
    if (found && parentOf(found.path) !== root)
      return "this hiera.yaml is not the environment's own, so the server may have other data";
    if (found)
      return found.version === 3
        ? "a version 3 hiera.yaml is not the environment's own, so the server may have other data"
        : undefined;
    if (directories(undefined).length > 0) return 'the hiera.yaml for this data is not in the repository';
    return site.whyIncomplete() && "the site's Hiera data is not here";
  });

  const moduleOfKey = (key: string): string | undefined => /^([a-z]\w*)::/.exec(key)?.[1];

  const layers = inputs.memo((key: string): HieraLayer[] => {
    const reason = unseenSiteData();
    const unseen: HieraLayer[] = reason ? [{ kind: 'opaque', reason }] : [];
    const own = [...layersIn(undefined, key), ...unseen];
    const name = moduleOfKey(key);
    const module = name === undefined ? undefined : modules.named(name);
    if (module) return [...own, ...layersIn(module, key)];
    const absent = name === undefined ? undefined : site.withoutModule(name);
    return absent?.status === 'unknown' ? [...own, { kind: 'opaque', reason: absent.reason }] : own;
  });

  const optionLayers = inputs.memo((module: Module | undefined) =>
    layersIn(module, 'lookup_options').flatMap((layer) => (layer.kind === 'entry' ? layer : [])),
  );
  const options = inputs.memo((key: string): LookupOptions => {
    const module = modules.named(moduleOfKey(key) ?? '');
    const all = [...optionLayers(undefined), ...(module ? optionLayers(module) : [])];
    const exact = all.flatMap(({ source, entry }) => {
      const node = fieldOf(entry.value, key);
      return node ? { source, node } : [];
    });
    const byPattern = all
      .toReversed()
      .flatMap(({ source, entry }) =>
        [...entriesOf(entry.value).values()]
          .filter(({ name }) => name.startsWith('^') && mayMatch(name, key))
          .map(({ name, value }) => ({ source, node: value, name })),
      );
    // The first pattern that matches counts, and the highest layer gives its options.
    const chosen = exact[0] ?? byPattern.findLast(({ name }) => name === byPattern[0]!.name);
    if (!chosen) return NO_OPTIONS;
    const read = readOptions(chosen.node);
    return { ...read, certain: read.certain && chosen.source.exact && chosen.source.bindings.length === 0 };
  });

  const hiera: Hiera = {
    config,
    sources,
    sourcesAt,
    directories,
    dataFiles: inputs.memo((module) => [
      ...new Set([
        ...sources(module).map(({ path }) => path),
        ...directories(module).flatMap((directory) => files.below(directory).filter((path) => DATA_FILE.test(path))),
      ]),
    ]),
    entries,
    layers,
    selects,
    options,
    lookup: (key, scope, merge) => new Lookup(hiera, scope).run(key, merge),
  };
  return hiera;
}

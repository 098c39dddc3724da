import { groupBy } from '@pplint/base/collections';
import { readEnvironmentConf } from '../layout/environment-conf.ts';
import type { Module } from '../model.ts';
import { isInside, joinPath, parentOf } from '../paths.ts';
import type { Site } from '../site.ts';
import { fieldOf, stringOf } from '../yaml/nodes.ts';
import { readYaml } from '../yaml/read-yaml.ts';
import { providerConfig, readConfig } from './config.ts';
import { DATA_FILE, entriesIn } from './data-files.ts';
import { SOUNDS_PRIVATE, usualDataDirectories } from './datadir.ts';
import { findConfig } from './find-config.ts';
import { formatOf } from './format.ts';
import { interpolationsIn } from './interpolation.ts';
import { createIndex } from './layers.ts';
import type { Hiera, HieraConfig, HieraSource } from './model.ts';
import type { CopySearch } from './other-configs.ts';
import { plainLookups } from './plain.ts';
import { sourcesOf } from './sources.ts';
import { dataBeyondLevels } from './unseen.ts';

const isLikely = (source: HieraSource | undefined): boolean => !source?.isFarFetched;

/** `usesNoHiera` says that nothing in the site's code speaks of Hiera. */
export function createHiera(site: Site, usesNoHiera: () => boolean, findCopies: CopySearch): Hiera {
  const { files, modules } = site;
  const { inputs } = files;
  const { directory: root, shape } = site.root;
  const hasEnvironmentLayer = shape === 'environment' || shape === 'bolt';
  const homeOf = (module: Module | undefined): string => module?.directory ?? root;

  /** The deprecated `data_provider` counts unless there is a hiera.yaml of version 5. */
  function withProvider(module: Module | undefined, own: HieraConfig | undefined): HieraConfig | undefined {
    const home = homeOf(module);
    const path = joinPath(home, module ? 'metadata.json' : 'environment.conf');
    if (own?.version === 5 || !files.text(path)?.text.includes('data_provider')) return own;
    const provider = module
      ? stringOf(fieldOf(files.data(path)?.root, 'data_provider'))
      : readEnvironmentConf(inputs, path)?.settings.get('environment_data_provider')?.value;
    if (provider === 'none') return undefined;
    const isImplied = provider === 'function' || (provider === 'hiera' && !own);
    return isImplied ? providerConfig(files, { path, home, module, origin: 'own' }, provider) : own;
  }

  const config = inputs.memo((module: Module | undefined) => {
    const isOwnLayer = module ? !hasEnvironmentLayer || module.directory !== root : hasEnvironmentLayer;
    if (!isOwnLayer) return undefined;
    const home = homeOf(module);
    const usual = joinPath(home, 'hiera.yaml');
    const path = (module ? undefined : site.options.hieraConfig) ?? usual;
    const own = withProvider(
      module,
      readConfig(files, {
        path,
        home,
        module,
        origin: path === usual ? 'own' : 'named',
        storedPathOf: module ? undefined : modules.storedPathOf,
      }),
    );
    return own || module || path !== usual || files.obstacleAt(path) ? own : findConfig(site, findCopies());
  });
  const allSources = inputs.memo((module: Module | undefined) => {
    const found = config(module);
    return found ? sourcesOf(files, found, homeOf(module)) : [];
  });
  const sources = inputs.memo((module: Module | undefined) => allSources(module).filter(isLikely));
  const sourcesByPath = inputs.memo((module: Module | undefined) => groupBy(allSources(module), ({ path }) => path));
  const allSourcesAt = (path: string): HieraSource[] => {
    const module = modules.around(parentOf(path));
    return (module ? [undefined, module] : [undefined]).flatMap((layer) => sourcesByPath(layer).get(path) ?? []);
  };
  const directories = inputs.memo((module: Module | undefined): string[] => {
    const home = homeOf(module);
    const { levels = [], isGuess = false } = config(module) ?? {};
    const isOpen = !module && hasEnvironmentLayer && (levels.length === 0 || isGuess);
    const usual = isOpen ? usualDataDirectories(inputs, root) : [];
    const all = [...levels.filter(({ paths }) => paths.length > 0).map(({ directory }) => directory), ...usual];
    return [...new Set(all)].filter(
      (each) => each !== home && isInside(home, each) && inputs.kind(each) === 'directory',
    );
  });
  const entries = inputs.memo((path: string) => entriesIn(files, path, formatOf(allSourcesAt(path))));
  const interpolationsAt = inputs.memo((path: string) =>
    interpolationsIn(files.text(path)!.text, files.data(path, formatOf(allSourcesAt(path)))?.root),
  );

  const otherConfigs = inputs.lazy(() => {
    const { path: own, origin } = config(undefined) ?? {};
    const paths = origin === 'own' || origin === 'named' ? findCopies(directories(undefined)) : [];
    return paths.flatMap((path) => {
      const isConfig = path !== own && files.text(path)?.text.includes('hierarchy');
      return (isConfig && readConfig(files, { path, home: root, module: undefined })) || [];
    });
  });
  const standIns = inputs.lazy(() => {
    const read = new Set(sources(undefined).map(({ path }) => path));
    return otherConfigs()
      .flatMap((other) => sourcesOf(files, other, root))
      .filter((source) => isLikely(source) && !read.has(source.path) && isInside(root, source.path));
  });
  const signsOfMoreData = inputs.lazy(() => {
    const used = new Set(sources(undefined).map(({ via }) => via));
    const paths = config(undefined)?.levels.flatMap((level) => (level.opaque ? [] : level.paths)) ?? [];
    const levels = otherConfigs().flatMap((other) => other.levels);
    return [
      ...paths.filter((path) => SOUNDS_PRIVATE.test(path.text) && !used.has(path)),
      ...levels.filter(({ isReadable, directory }) => !isReadable || !isInside(root, directory)),
    ];
  });

  const dataFiles = inputs.memo((module: Module | undefined) => [
    ...new Set([
      ...sources(module).map(({ path }) => path),
      ...directories(module).flatMap((directory) => files.below(directory).filter((path) => DATA_FILE.test(path))),
    ]),
  ]);
  const beyondLevels = inputs.lazy(() => dataBeyondLevels(site, { config, directories }, usesNoHiera));

  const index = createIndex(site, {
    config,
    sources: allSources,
    sourcesAt: allSourcesAt,
    dataFiles,
    entries,
    standIns,
    beyondLevels,
  });
  return {
    config,
    sources,
    sourcesAt: (path) => allSourcesAt(path).filter(isLikely),
    directories,
    dataFiles,
    entries,
    interpolations({ path, text }) {
      if (!text.includes('%{')) return [];
      // While fixes are applied, the text is ahead of the project's.
      return text === files.text(path)?.text ? interpolationsAt(path) : interpolationsIn(text, readYaml(text).root);
    },
    layers: inputs.memo((key: string) => index.layers(key).filter(({ source }) => isLikely(source))),
    otherConfigs,
    standIns,
    signsOfMoreData,
    beyondLevels,
    mayChangeValues: inputs.lazy(
      () => beyondLevels()?.assumed !== undefined || (config(undefined)?.levels.some(({ opaque }) => opaque) ?? false),
    ),
    index,
    ...plainLookups(index, site.options.assume ?? []),
  };
}

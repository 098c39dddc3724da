// For an environment without a hiera.yaml at its root: the copy that explains its data best, or else what the data suggests.
import { isAsideName } from '../layout/recognise.ts';
import { relativePath } from '../paths.ts';
import type { Site } from '../site.ts';
import { inferredConfig, readConfig } from './config.ts';
import { usualDataDirectories } from './datadir.ts';
import type { HieraConfig, HieraSource } from './model.ts';
import { sourcesOf } from './sources.ts';

const FOR_TESTS = /spec|test|rake|kitchen|vagrant|sandbox|example|sample|\b(?:ci|dev|local)\b/i;
const FOR_PRODUCTION = /\bprod(?:uction)?\b/i;
/** A copy must explain at least this share of what the names in the data folder alone do. */
const LEAST_SHARE = 0.5;

/** `%{a}.yaml` fits every file below it, which explains nothing. */
const fitsByChance = ({ bindings, via, level, isFarFetched }: HieraSource): boolean =>
  isFarFetched || (via.directory === level.directory && bindings.some(({ value }) => value.includes('/')));

/** How many of the site's own data files it reaches. */
function explained({ files, root }: Site, config: HieraConfig): number {
  const isAside = ({ level }: HieraSource): boolean =>
    relativePath(root.directory, level.directory).split('/').some(isAsideName);
  const sources = sourcesOf(files, config, root.directory).filter((it) => !fitsByChance(it) && !isAside(it));
  return new Set(sources.map(({ path }) => path)).size;
}

export function findConfig(site: Site, paths: readonly string[]): HieraConfig | undefined {
  const { files } = site;
  const home = site.root.directory;
  const directories = usualDataDirectories(files.inputs, home);
  const copies = [...new Set(paths)].flatMap((path) => {
    const isConfig = files.text(path)?.text.includes('hierarchy');
    const config = isConfig ? readConfig(files, { path, home, module: undefined, origin: 'found' }) : undefined;
    return config?.readable && config.problems.length === 0 ? config : [];
  });
  const ranked = [...copies, ...directories.map((directory) => inferredConfig(files, home, directory))].map(
    (config) => {
      const shown = relativePath(home, config.path);
      const count = explained(site, config) * (config.origin === 'inferred' ? LEAST_SHARE : 1);
      return { config, count, rank: Number(FOR_PRODUCTION.test(shown)) - 2 * Number(FOR_TESTS.test(shown)) };
    },
  );
  const [best] = ranked.sort((a, b) => b.count - a.count || b.rank - a.rank);
  return best && best.count > 0 ? best.config : undefined;
}

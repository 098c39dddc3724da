// The Hiera data that is not in the repository, and what is assumed of it.
import { groupBy } from '@pplint/base/collections';
import { listed } from '@pplint/base/wording';
import type { AssumptionName } from '../assumptions.ts';
import type { Module } from '../model.ts';
import { joinPath, parentOf, relativePath } from '../paths.ts';
import type { Site } from '../site.ts';
import type { Assumed, Hiera, HieraConfig, HieraLayer, HieraLevel, HieraSource } from './model.ts';
import { isBeyondLimit } from './path-pattern.ts';

/** Spares parsing the hiera.yaml of each module, since nearly all serve plain files. */
const MAY_RUN_CODE = /lookup_key|data_dig|backend|data_hash\W+(?!yaml_data|json_data)\w|"data_provider"\s*:\s*"/;
const VAULT = /vault/i;
const MAX_NAMED = 3;

/** It stands before the levels of a configuration that is only a guess. */
export const GUESSED_CONFIG: HieraLayer = {
  kind: 'opaque',
  reason: 'the server may read the data by another hierarchy',
  assumed: { name: 'hiera_config', isGuess: true, fillsGaps: false },
};

/** Its data is in files, which are not here. */
export const isPrivate = ({ isReadable, mayHavePlainFiles, paths, backend }: HieraLevel): boolean =>
  isReadable || (!mayHavePlainFiles && paths.length > 0 && !VAULT.test(backend));

/** What is assumed of an opaque level, given all the files that its configuration reaches. */
export function assumedOf(level: HieraLevel, sources: readonly HieraSource[]): Assumed | undefined {
  const { isReadable, module, paths, mayHavePlainFiles, backend } = level;
  if (mayHavePlainFiles && sources.some((source) => source.level === level))
    return { name: 'hiera_backend', isGuess: true, fillsGaps: true };
  const hasUnreadFiles = isReadable ? paths.some(isBeyondLimit) : mayHavePlainFiles && !VAULT.test(backend);
  // Where no data is seen at all, or a module's own is not, the unseen is what gives classes their values.
  if (module || sources.length === 0 || hasUnreadFiles) return undefined;
  return { name: isPrivate(level) ? 'private_data' : 'hiera_backend', isGuess: false, fillsGaps: true };
}

export function dataBeyondLevels(
  site: Site,
  data: Pick<Hiera, 'config' | 'directories'>,
  usesNoHiera: () => boolean,
): ReturnType<Hiera['beyondLevels']> {
  const found = data.config(undefined);
  const assumed = { name: 'hiera_config', isGuess: false, fillsGaps: found?.origin === 'inferred' } as const;
  const absent = 'the hiera.yaml for this data is not in the repository';
  if (found?.origin === 'inferred') return { reason: absent, assumed };
  if (found && (found.origin === 'found' || parentOf(found.path) !== site.root.directory))
    return { reason: "this hiera.yaml is not the environment's own, so the server may have other data", assumed };
  if (found?.version === 3)
    return {
      reason: "a version 3 hiera.yaml is not the environment's own, so the server may have other data",
      assumed,
    };
  if (found) return undefined;
  if (data.directories(undefined).length > 0) return { reason: absent };
  if (!site.whyIncomplete()) return undefined;
  const isUnused = site.mainManifests().length > 0 && usesNoHiera();
  return {
    reason: "the site's Hiera data is not here",
    assumed: isUnused ? { name: 'no_hiera_data', isGuess: false, fillsGaps: true } : undefined,
  };
}

/** The environment's configuration, and those of the modules that may have more than plain files. */
export function configsToWatch(site: Site, hiera: Hiera): HieraConfig[] {
  const mayRunCode = ({ directory }: Module): boolean =>
    ['hiera.yaml', 'metadata.json'].some((name) =>
      MAY_RUN_CODE.test(site.files.text(joinPath(directory, name))?.text ?? ''),
    );
  return [undefined, ...site.modules.all().filter(mayRunCode)].flatMap((module) => hiera.config(module) ?? []);
}

function some(names: readonly string[]): string {
  const all = [...new Set(names)];
  return listed(
    all.length > MAX_NAMED + 1 ? [...all.slice(0, MAX_NAMED), `${all.length - MAX_NAMED} more`] : all,
    'and',
  );
}

function ofConfig({ root }: Site, { origin, path, levels }: HieraConfig): string {
  const shown = (it: string): string => relativePath(root.directory, it);
  if (origin !== 'inferred') return `the server reads this repository's data by ${shown(path)}, and has no other`;
  const names = levels.map(({ name }) => name);
  return `the server reads ${shown(levels[0]!.directory)} by the levels ${listed(names, 'and then')}`;
}

/** What lookups take for granted, as clauses. */
export function hieraAssumptions(site: Site, hiera: Hiera): Record<Exclude<AssumptionName, 'enc'>, string[]> {
  const levels = configsToWatch(site, hiera).flatMap((config) => config.levels.filter(({ opaque }) => opaque));
  const byKind = groupBy(levels, (level) => {
    const assumed = assumedOf(level, hiera.sources(level.module));
    return assumed?.isGuess ? 'files' : assumed?.name;
  });
  const clause = (kind: Assumed['name'] | 'files', say: (levels: string, backends: string) => string): string[] => {
    const own = byKind.get(kind);
    if (!own) return [];
    const names = some(own.map(({ name }) => `'${name}'`));
    return [say(`the Hiera level${own.length > 1 ? 's' : ''} ${names}`, some(own.map(({ backend }) => backend)))];
  };
  const config = hiera.config();
  const beyond = hiera.beyondLevels()?.assumed?.name;
  return {
    private_data: clause(
      'private_data',
      (where) => `the private data of ${where} changes no value that the repository gives`,
    ),
    hiera_backend: [
      ...clause(
        'hiera_backend',
        (where, what) => `what ${what} serves at ${where} changes no value that the repository gives`,
      ),
      ...clause('files', (_, what) => `the files of ${what} are served as they are written`),
    ],
    hiera_config: config && (config.isGuess || beyond === 'hiera_config') ? [ofConfig(site, config)] : [],
    no_hiera_data: beyond === 'no_hiera_data' ? ["the server has no Hiera data that replaces a class's default"] : [],
  };
}

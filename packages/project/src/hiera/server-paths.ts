// A hiera.yaml that is written for the server names its data as the server has it. This finds that data in the checkout.
import { groupBy } from '@pplint/base/collections';
import type { Inputs } from '../queries/inputs.ts';
import { joinPath, parentOf, toAbsolute } from '../paths.ts';
import { SOUNDS_PRIVATE, usualDataDirectories } from './datadir.ts';

/** A `datadir`, and the directory from which it starts. */
export interface PlacedDatadir {
  readonly base: string;
  readonly datadir: string;
  /** Only its name, or the lack of another, says that this is the folder. */
  readonly isGuess?: boolean;
}

export interface DatadirContext {
  readonly inputs: Inputs;
  /** Of the configuration. */
  readonly path: string;
  /** The directory of the environment, and that of its checkout. */
  readonly home: string;
  readonly top: string;
  readonly version: number;
  readonly mayGuess: boolean;
}

const ENVIRONMENT = String.raw`%\{(?:::|server_facts\.)?environment\}`;
const IN_ENVIRONMENT = new RegExp(String.raw`^(.*/)?(?:environments/(?:${ENVIRONMENT}|\w+)|${ENVIRONMENT})(?=/.)`);
const PER_ENVIRONMENT = new RegExp(`/${ENVIRONMENT}$`);
const IS_ROOTED = /^(?:\/|\w:|%\{|<%)/;
const SOUNDS_LIKE_DATA = /data|hiera|secret|secure|private|eyaml/i;

const soundsPrivate = (path: string): boolean => SOUNDS_PRIVATE.test(path.replace(/^\/usr\/local\b/, ''));
const folderOf = ({ base, datadir }: PlacedDatadir): string =>
  toAbsolute(datadir.replace(/[^/]*%\{.*/, '') || '.', base);

/** r10k can install a repository of data, which `pplint install` then has in its store. */
export function inStore(placed: PlacedDatadir, storedPathOf: (path: string) => string | undefined): PlacedDatadir {
  const base = storedPathOf(folderOf(placed));
  return base === undefined ? placed : { ...placed, base, datadir: /[^/]*%\{.*/.exec(placed.datadir)?.[0] ?? '.' };
}

/** Where the text alone settles it. */
function exactly({ inputs, path, home, version }: DatadirContext, datadir: string): PlacedDatadir | undefined {
  const asWritten = { base: version === 3 ? home : parentOf(path), datadir };
  const isRooted = IS_ROOTED.test(datadir);
  const isThere = !isRooted && inputs.kind(folderOf(asWritten)) === 'directory';
  if (!isRooted && version !== 3 && asWritten.base === home) return asWritten;
  const [environment, above = ''] = IN_ENVIRONMENT.exec(datadir) ?? [];
  const isNamed = /^\/|(?:^|\/)environments\//.test(environment ?? '') && !soundsPrivate(above);
  if (environment && isNamed && !isThere) return { base: home, datadir: `.${datadir.slice(environment.length)}` };
  return isThere ? asWritten : undefined;
}

/** The folders of the checkout that have the end of its path, the longest first. */
function* byItsEnd({ inputs, home, top }: DatadirContext, written: string): Generator<PlacedDatadir> {
  const parts = written.replace(/\/$/, '').split('/');
  for (let start = 0; start < parts.length && !soundsPrivate(parts.slice(0, start).join('/')); start++) {
    const datadir = parts.slice(start).join('/');
    if (!/^\w[\w.-]*(?:\/|$)/.test(datadir) || !SOUNDS_LIKE_DATA.test(datadir)) continue;
    for (const base of new Set([home, top])) {
      const folder = folderOf({ base, datadir });
      if (inputs.kind(folder) !== 'directory') continue;
      // The server has a folder for each environment, and a checkout may be just one of them.
      const hasEnvironments = inputs.kind(joinPath(folder, 'production')) === 'directory';
      yield { base, datadir: hasEnvironments ? datadir : datadir.replace(PER_ENVIRONMENT, ''), isGuess: true };
    }
  }
}

/** For the `datadir` of each level. Two that differ never get the same folder by a guess. */
export function placeDatadirs(context: DatadirContext, datadirs: readonly string[]): Map<string, PlacedDatadir> {
  const { inputs, path, home, version, mayGuess } = context;
  const byUse = [...groupBy(datadirs, (it) => it)].sort((a, b) => b[1].length - a[1].length).map(([it]) => it);
  const placed = new Map<string, PlacedDatadir>();
  for (const datadir of byUse) {
    const exact = exactly(context, datadir);
    if (exact) placed.set(datadir, exact);
  }
  const isFree = (it: PlacedDatadir): boolean =>
    [...placed.values()].every((other) => folderOf(other) !== folderOf(it));
  for (const datadir of mayGuess ? byUse : []) {
    const guess = placed.has(datadir) ? undefined : [...byItsEnd(context, datadir)].find(isFree);
    if (guess) placed.set(datadir, guess);
  }
  const main = byUse.find((it) => !soundsPrivate(it));
  // The environment's own file has no need to spell its data otherwise than the checkout does.
  const isServers = version === 3 || parentOf(path) !== home;
  if (mayGuess && isServers && main !== undefined && placed.size === 0 && IS_ROOTED.test(main)) {
    const [base] = usualDataDirectories(inputs, home);
    if (base !== undefined) placed.set(main, { base, datadir: '.', isGuess: true });
  }
  return new Map(byUse.map((datadir) => [datadir, placed.get(datadir) ?? { base: parentOf(path), datadir }]));
}

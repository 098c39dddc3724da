// Which modules of the store a project uses.
import { checkoutOf } from '../layout/checkout.ts';
import { baseName, joinPath, parentOf } from '../paths.ts';
import type { StoredModule, Wish, Wishes } from './model.ts';
import { headOf } from './stale.ts';
import { type Answer, type Solution, Store } from './store.ts';
import { meetsRange, stepBetween } from './versions.ts';
import { questionOf, type SiteOnDisk } from './wishes.ts';

/**
 * The branch that the checkout is on. Where its own files do not tell, as in CI or a linked work tree, a name that
 * stands for the branch that it was on at the last install.
 */
export function controlRefOf({ files, root }: SiteOnDisk): string {
  const checkout = checkoutOf(files.inputs, root.directory);
  const head = files.text(joinPath(checkout, '.git/HEAD'))?.text ?? '';
  return /^ref: refs\/heads\/(.*\S)/.exec(head)?.[1] ?? `:${checkout}`;
}

function isMet(site: SiteOnDisk, { origin }: Wish, { folder, isFixed }: Answer, stored: string, copy: string): boolean {
  const { files, declarations } = site;
  const { name, version: { value: version } = {} } = declarations.metadataAt(copy) ?? {};
  if (declarations.staleness(copy)) return false;
  if (origin.kind === 'range') return version === undefined || meetsRange(version, origin.range) !== false;
  // Developers link in the modules that they work on.
  const isLink = files.inputs.list(parentOf(copy)).some((entry) => entry.isLink && entry.name === baseName(copy));
  if (isLink) return true;
  if (origin.kind === 'git') return isFixed ? headOf(files, copy) === baseName(folder!) : !!headOf(files, copy);
  if (origin.kind !== 'release' && origin.kind !== 'latest') return false;
  if (version === undefined || name?.value.replace('/', '-').toLowerCase() !== origin.slug.toLowerCase()) return false;
  if (origin.kind === 'release') return version === origin.version;
  return origin.isKept || !stepBetween(version, declarations.metadataAt(stored)?.version?.value ?? '');
}

export function storedModulesOf(site: SiteOnDisk, wishes: Wishes): StoredModule[] {
  const { files } = site;
  if (wishes.modules.length === 0) return [];
  const store = new Store(files.inputs, wishes.forge);
  if (!files.inputs.kind(store.top)) return [];
  const followsBranch = wishes.modules.some(({ origin }) => origin.kind === 'git' && origin.followsControlBranch);
  const controlRef = followsBranch ? controlRefOf(site) : '';

  const isDeployed = site.root.shape === 'environment';

  const pinned = wishes.modules.flatMap((wish): StoredModule[] => {
    const { name, origin } = wish;
    const place = isDeployed ? wish.place : undefined;
    const answer = store.find(origin, controlRef);
    const directory = answer && store.moduleIn(answer.folder!, origin);
    if (!directory) return [];
    return [{ name, directory, place, isMetBy: (copy) => isMet(site, wish, answer, directory, copy) }];
  });
  if (!wishes.resolvesDependencies) return pinned;

  const moduleDirectory = wishes.puppetfile?.moduleDirectory;
  const solution = store.recorded<Solution>(store.solutionFile(questionOf(wishes))) ?? {};
  const chosen = Object.entries(solution).flatMap(([name, folder]): StoredModule[] => {
    const isPinned = wishes.modules.some((wish) => wish.name === name && wish.origin.kind !== 'range');
    if (!store.has(folder) || isPinned || wishes.own.includes(name)) return [];
    const directory = store.pathOf(folder);
    const ranges = wishes.modules.filter((wish) => wish.name === name);
    const isMetBy = (copy: string): boolean => ranges.every((wish) => isMet(site, wish, { folder }, directory, copy));
    return [
      { name, directory, place: isDeployed && moduleDirectory ? joinPath(moduleDirectory, name) : undefined, isMetBy },
    ];
  });
  return [...pinned, ...chosen];
}

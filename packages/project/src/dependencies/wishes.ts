import type { Files } from '../files.ts';
import { checkoutOf } from '../layout/checkout.ts';
import type { Layout, Root } from '../layout/layout.ts';
import type { Modules } from '../layout/modules.ts';
import { isInside, joinPath, parentOf, toAbsolute, upwardFrom } from '../paths.ts';
import type { Declarations } from './declarations.ts';
import { chooseForge, type R10kSettings, readR10kSettings } from './forge-choice.ts';
import { readLibrarianLock, stillHolds } from './librarian-lock.ts';
import type { Origin, Puppetfile, Wish, Wishes } from './model.ts';
import { isModuleName } from './names.ts';
import { forgeOrigin, yamlListsIn } from './yaml-lists.ts';

/** The parts of a site that are known before the store is asked. */
export interface SiteOnDisk {
  readonly files: Files;
  readonly root: Root;
  readonly configured: () => Layout;
  readonly modules: Modules;
  readonly declarations: Declarations;
}

/** A Puppetfile's lines, with what librarian-puppet has locked. */
function wishesIn(site: SiteOnDisk, puppetfile: Puppetfile): Wish[] {
  const { path, moduleDirectory, resolvesDependencies } = puppetfile;
  const placed = (name: string, origin: Origin, declaredIn: string): Wish => ({
    name,
    origin,
    declaredIn,
    place: joinPath(moduleDirectory, name),
  });
  const listed = puppetfile.modules.map(({ name, origin, directory }): Wish => {
    const isOpen = resolvesDependencies && origin.kind === 'latest' && origin.isKept;
    return { name, origin: isOpen ? forgeOrigin(origin.slug) : origin, declaredIn: path, place: directory };
  });
  const needed = puppetfile.includesMetadata ? wishesOfMetadata(site, parentOf(path)) : [];
  const asked = [...listed, ...needed.map(({ name, origin, declaredIn }) => placed(name, origin, declaredIn))];
  const locked = readLibrarianLock(site.files.text(`${path}.lock`)?.text ?? '');
  const wishes = asked.map((wish) => {
    const lock = locked.get(wish.name);
    locked.delete(wish.name);
    return lock && stillHolds(lock, wish.origin) ? { ...wish, origin: lock.origin } : wish;
  });
  return [...wishes, ...[...locked].map(([name, { origin }]) => placed(name, origin, `${path}.lock`))];
}

/** Gives a git module its whole address, and its ref where the line has none. */
function completed(wish: Wish, r10k: R10kSettings | undefined): Wish {
  const { origin, declaredIn } = wish;
  if (origin.kind !== 'git') return wish;
  const url = /^[^-~/:][^:]*$/.test(origin.url) ? toAbsolute(origin.url, parentOf(declaredIn)) : origin.url;
  // r10k 3 takes `master`, and later ones what the server's settings say.
  const usual = origin.followsControlBranch ? [] : ['master', 'HEAD'];
  const refs = r10k?.defaultRef ? [...origin.refs, r10k.defaultRef] : origin.refs.length > 0 ? origin.refs : usual;
  return { ...wish, origin: { ...origin, url, refs } };
}

/** The first pin of each name, or else all its ranges. */
function strongest(wishes: readonly Wish[]): Wish[] {
  const pins = new Map<string, Wish>();
  for (const wish of wishes) if (wish.origin.kind !== 'range' && !pins.has(wish.name)) pins.set(wish.name, wish);
  return wishes.filter((wish) => (pins.get(wish.name) ?? wish) === wish);
}

/** An environment without one may be served by a Puppetfile further up, which installs into its modulepath. */
function puppetfileAbove({ files, root, declarations, configured }: SiteOnDisk): Puppetfile | undefined {
  if (root.shape !== 'environment') return undefined;
  const checkout = checkoutOf(files.inputs, root.directory);
  const { entries, modulepath } = configured();
  const isServed = ({ moduleDirectory }: Puppetfile): boolean =>
    !entries || entries.some(({ folders }) => folders.length === 0) || modulepath.includes(moduleDirectory);
  return [...upwardFrom(parentOf(root.directory))]
    .flatMap((folder) => (isInside(checkout, folder) && declarations.puppetfile(joinPath(folder, 'Puppetfile'))) || [])
    .slice(0, 1)
    .find(isServed);
}

/** What a `metadata.json` asks for. */
const wishesOfMetadata = ({ declarations }: SiteOnDisk, directory: string): Wish[] =>
  (declarations.metadataAt(directory)?.dependencies ?? []).map(({ owner = '', name, requirement, path }) => ({
    name: name.toLowerCase(),
    origin: forgeOrigin(`${owner}-${name}`, requirement?.value),
    declaredIn: path,
  }));

export function wishesOf(site: SiteOnDisk): Wishes {
  const { files, root, declarations, modules } = site;
  const { inputs } = files;
  const ownPuppetfile = joinPath(root.directory, 'Puppetfile');
  const puppetfile = declarations.puppetfile(ownPuppetfile) ?? puppetfileAbove(site);
  const puppetfilePath = puppetfile?.path ?? ownPuppetfile;
  // The versions on a site's server are those of its Puppetfile, or not known.
  const isSite = root.shape === 'environment';
  const yamlLists = isSite ? [] : yamlListsIn(files, root.directory);
  const { linked, neighbours } = site.configured();
  const own =
    root.shape === 'modules' ? modules.onDisk() : linked.filter(({ directory }) => !neighbours.includes(directory));
  const wishes = strongest([
    ...(puppetfile ? wishesIn(site, puppetfile) : []),
    // Only the file of that name is deployed. Others record where committed copies came from.
    ...declarations
      .puppetfiles()
      .flatMap((each) => (each === puppetfile ? [] : wishesIn(site, each)))
      .filter(({ place }) => inputs.list(place!).length === 0),
    ...yamlLists.flatMap(({ modules: listed, path }) => listed.map((each) => ({ ...each, declaredIn: path }))),
    ...own.flatMap(({ directory }) => wishesOfMetadata(site, directory)),
  ]);
  const ownNames = [...own, ...wishes.filter(({ origin }) => origin.kind === 'local')].map(({ name }) => name);

  const r10kFile = [root.directory, parentOf(puppetfilePath), checkoutOf(inputs, root.directory)]
    .map((folder) => joinPath(folder, 'r10k.yaml'))
    .find((path) => inputs.kind(path));
  const document = r10kFile === undefined ? undefined : files.data(r10kFile);
  const r10k = document && readR10kSettings(document);
  const forgeLine = puppetfile?.forge ?? yamlLists.find(({ forge }) => forge)?.forge;
  return {
    modules: wishes
      .filter(({ name, place }) => !ownNames.includes(name) && (place !== undefined || isModuleName(name)))
      .map((wish) => completed(wish, r10k)),
    resolvesDependencies: !isSite || puppetfile?.resolvesDependencies === true,
    own: ownNames,
    puppetfile,
    lists: [
      puppetfilePath,
      ...yamlLists.map(({ path }) => path),
      ...own.map(({ directory }) => joinPath(directory, 'metadata.json')),
      ...(r10kFile === undefined ? [] : [r10kFile]),
    ],
    forgeLine,
    r10k,
    forge: chooseForge(r10k, forgeLine),
  };
}

/** All that the choice of versions for ranges and dependencies rests on. */
export const questionOf = ({ modules }: Wishes): unknown =>
  modules.map(({ name, origin }) => JSON.stringify([name, origin.kind === 'git' ? origin.refs : origin])).sort();

import { storeFolder } from '../cache-folder.ts';
import type { StoredModule } from '../dependencies/model.ts';
import { isModuleName } from '../dependencies/names.ts';
import type { Files } from '../files.ts';
import type { Module } from '../model.ts';
import { baseName, isInside, joinPath, parentOf } from '../paths.ts';
import type { Layout } from './layout.ts';

/** Puts each stored module where a deployment would. The order counts: of two that bring one function, Puppet takes the first. */
function merged(
  { modulepath, linked }: Layout,
  onDisk: readonly Module[],
  stored: readonly StoredModule[],
  standsIn: (module: StoredModule, copy: string) => boolean,
): Module[] {
  const rankOf = (directory: string | undefined): number => {
    if (linked.some((module) => module.directory === directory)) return -1;
    const index = directory === undefined ? -1 : modulepath.indexOf(parentOf(directory));
    return index < 0 ? modulepath.length : index;
  };
  const ranked = new Map(onDisk.map((module) => [module.name, { ...module, rank: rankOf(module.directory) }]));
  for (const module of stored.filter(({ name }) => isModuleName(name))) {
    const { name, directory, place } = module;
    const first = ranked.get(name);
    const rank = rankOf(place);
    const isUsed =
      !first ||
      ((place ?? first.directory) === first.directory ? standsIn(module, first.directory) : rank < first.rank);
    if (isUsed) ranked.set(name, { name, directory, rank });
  }
  return [...ranked.values()].sort((a, b) => a.rank - b.rank || (a.rank < 0 ? 0 : a.name < b.name ? -1 : 1));
}

/** The modules of one project. A directory with nothing in it, such as a submodule that is not checked out, is none, nor is a stale install. */
export class Modules {
  /** The first place of each name on the modulepath, whatever is in it. */
  readonly onDisk: () => readonly Module[];
  /** The same, with the store's module wherever that has none or another version. */
  readonly slots: () => readonly Module[];
  /** Without stale installs, but empty or not. Cheaper than `all`. */
  readonly directories: () => readonly Module[];
  readonly all: () => readonly Module[];
  readonly named: (name: string) => Module | undefined;
  /** As `named`, stale or not. */
  readonly installed: (name: string) => Module | undefined;
  /** An earlier module has its name. */
  readonly isHidden: (module: Module) => boolean;
  /** What the store has in place of a path that a deployment would fill. */
  readonly storedPathOf: (path: string) => string | undefined;
  /** The module that is, or is around, the directory. */
  readonly around: (directory: string) => Module | undefined;

  constructor(
    { inputs }: Files,
    layout: () => Layout,
    stored: () => readonly StoredModule[],
    isStale: (module: Module) => boolean,
  ) {
    // One object for each module, so that callers can compare them and use them as keys.
    const interned = inputs.memo((key: string): Module => {
      const cut = key.indexOf('\0');
      return { name: key.slice(0, cut), directory: key.slice(cut + 1) };
    });
    const intern = (name: string, directory: string): Module => interned(`${name}\0${directory}`);

    this.onDisk = inputs.lazy(() => {
      const found = new Map<string, Module>();
      const add = (name: string, directory: string): unknown =>
        found.has(name) || found.set(name, intern(name, directory));
      for (const { name, directory } of layout().linked) add(name, directory);
      for (const folder of layout().modulepath) {
        for (const { name, kind } of inputs.list(folder)) {
          if (kind === 'directory' && isModuleName(name)) add(name, joinPath(folder, name));
        }
      }
      // Puppet passes over a link to nothing, but on the server it may lead to a module.
      for (const { path } of layout().modulepath.flatMap((folder) => inputs.obstacles(folder)))
        if (layout().modulepath.includes(parentOf(path)) && isModuleName(baseName(path))) add(baseName(path), path);
      return [...found.values()];
    });
    const isFilled = (directory: string): boolean => inputs.list(directory).some(({ name }) => !name.startsWith('.'));
    const standsIn = ({ isMetBy }: StoredModule, copy: string): boolean => !isFilled(copy) || !isMetBy(copy);
    this.slots = inputs.lazy(() =>
      stored().length === 0
        ? this.onDisk()
        : merged(layout(), this.onDisk(), stored(), standsIn).map(({ name, directory }) => intern(name, directory)),
    );
    this.storedPathOf = (path) => {
      const module = stored().find(({ place }) => place !== undefined && isInside(place, path));
      return module && standsIn(module, module.place!)
        ? module.directory + path.slice(module.place!.length)
        : undefined;
    };
    const storedAt = inputs.lazy(() => new Map(stored().map((module) => [module.directory, module])));
    const byName = inputs.lazy(() => new Map(this.slots().map((module) => [module.name, module])));
    this.directories = inputs.lazy(() => this.slots().filter((module) => !isStale(module)));
    this.isHidden = (module) => byName().get(module.name) !== module;
    this.installed = inputs.memo((name) => {
      const module = byName().get(name);
      return module && isFilled(module.directory) ? module : undefined;
    });
    this.named = inputs.memo((name) => {
      const module = this.installed(name);
      return module && !isStale(module) ? module : undefined;
    });
    this.all = inputs.lazy(() => this.slots().filter(({ name }) => this.named(name)));
    const store = storeFolder();
    this.around = inputs.memo((directory) => {
      const { linked, modulepath, manifest } = layout();
      const parent = parentOf(directory);
      const link =
        linked.find((module) => module.directory === directory) ??
        (isInside(store, directory) && storedAt().get(directory));
      if (link) return intern(link.name, directory);
      if (modulepath.includes(directory) || (manifest && isInside(manifest, directory))) return undefined;
      if (modulepath.includes(parent) && isModuleName(baseName(directory)))
        return intern(baseName(directory), directory);
      return parent === directory ? undefined : this.around(parent);
    });
  }
}

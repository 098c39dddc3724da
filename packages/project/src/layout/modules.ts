import { isModuleName } from '../dependencies/names.ts';
import type { Files } from '../files.ts';
import type { Module } from '../model.ts';
import { baseName, isInside, joinPath, parentOf } from '../paths.ts';
import type { Layout } from './layout.ts';

/** The modules of one project. A directory with nothing in it, such as a submodule that is not checked out, is none. */
export class Modules {
  /** The first directory of each name, empty or not. Cheaper than `all`. */
  readonly directories: () => readonly Module[];
  readonly all: () => readonly Module[];
  readonly named: (name: string) => Module | undefined;
  /** The module that is, or is around, the directory. */
  readonly around: (directory: string) => Module | undefined;

  constructor({ inputs }: Files, layout: () => Layout) {
    // One object for each module, so that callers can compare them and use them as keys.
    const interned = inputs.memo((key: string): Module => {
      const cut = key.indexOf('\0');
      return { name: key.slice(0, cut), directory: key.slice(cut + 1) };
    });
    const intern = (name: string, directory: string): Module => interned(`${name}\0${directory}`);

    this.directories = inputs.lazy(() => {
      const found = new Map<string, Module>();
      const add = (name: string, directory: string): unknown =>
        found.has(name) || found.set(name, intern(name, directory));
      for (const { name, directory } of layout().linked) add(name, directory);
      for (const folder of layout().modulepath) {
        for (const { name, kind } of inputs.list(folder)) {
          if (kind === 'directory' && isModuleName(name)) add(name, joinPath(folder, name));
        }
      }
      return [...found.values()];
    });
    const byName = inputs.lazy(() => new Map(this.directories().map((module) => [module.name, module])));
    this.named = inputs.memo((name) => {
      const module = byName().get(name);
      return module && inputs.list(module.directory).some((entry) => !entry.name.startsWith('.')) ? module : undefined;
    });
    this.all = inputs.lazy(() => this.directories().filter(({ name }) => this.named(name)));
    this.around = inputs.memo((directory) => {
      const { linked, modulepath, manifest } = layout();
      const parent = parentOf(directory);
      const link = linked.find((module) => module.directory === directory);
      if (link) return intern(link.name, directory);
      if (modulepath.includes(directory) || (manifest && isInside(manifest, directory))) return undefined;
      if (modulepath.includes(parent) && isModuleName(baseName(directory)))
        return intern(baseName(directory), directory);
      return parent === directory ? undefined : this.around(parent);
    });
  }
}

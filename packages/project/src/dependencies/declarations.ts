import { storeFolder } from '../cache-folder.ts';
import type { Files } from '../files.ts';
import type { Layout, Root } from '../layout/layout.ts';
import type { Modules } from '../layout/modules.ts';
import type { Module } from '../model.ts';
import { baseName, isInside, joinPath, parentOf } from '../paths.ts';
import { readMetadata } from './metadata.ts';
import type { AbsentModule, Metadata, Puppetfile, Staleness } from './model.ts';
import { isAgentModule, splitModuleName } from './names.ts';
import { readPuppetfile } from './puppetfile.ts';
import { stalenessOf } from './stale.ts';
import { yamlListsIn } from './yaml-lists.ts';

/** `Puppetfile`, or one of several such as `Puppetfile.vendor`. */
export const isPuppetfile = (name: string): boolean =>
  /^Puppetfile(?:\.(?!lock$|bak$|orig$|rej$|e?pp$|erb$|md$)\w+)?$/.test(name);

/** The modules that the project asks for, and which of them are someone else's. */
export class Declarations {
  readonly puppetfile: (path: string) => Puppetfile | undefined;
  readonly puppetfiles: () => readonly Puppetfile[];
  readonly metadataAt: (directory: string) => Metadata | undefined;
  /** Of the module in that directory. */
  readonly staleness: (directory: string) => Staleness | undefined;
  readonly absent: () => readonly AbsentModule[];
  readonly isThirdParty: (module: Module) => boolean;

  constructor(files: Files, root: Root, layout: () => Layout, modules: Modules) {
    const { inputs } = files;
    const inRoot = (name: string): string => joinPath(root.directory, name);
    this.puppetfile = inputs.memo((path) => {
      const file = files.text(path);
      return file && readPuppetfile(files, file);
    });
    this.puppetfiles = inputs.lazy(() =>
      inputs.list(root.directory).flatMap(({ name }) => (isPuppetfile(name) && this.puppetfile(inRoot(name))) || []),
    );
    this.metadataAt = inputs.memo((directory) => {
      const path = joinPath(directory, 'metadata.json');
      const document = files.data(path);
      return document && readMetadata(path, document);
    });

    // Only the file of this name is deployed. Others record where committed copies came from.
    const pins = inputs.lazy(
      () => new Map(this.puppetfile(inRoot('Puppetfile'))?.modules.map((each) => [each.directory, each])),
    );
    this.staleness = inputs.memo((directory) => {
      const pin = pins().get(directory);
      return pin && stalenessOf(files, pin, this.metadataAt(directory));
    });

    this.absent = inputs.lazy(() => {
      const absent = new Map<string, AbsentModule>();
      const declare = (slug: string, declaredIn: string): void => {
        const name = splitModuleName(slug).name.toLowerCase();
        if (!name || absent.has(name) || modules.named(name)) return;
        const other = modules.installed(name);
        if (other) absent.set(name, { name, declaredIn: inRoot('Puppetfile'), stale: this.staleness(other.directory) });
        else if (!isAgentModule(name)) absent.set(name, { name, declaredIn });
      };
      for (const puppetfile of this.puppetfiles()) {
        for (const { name, directory } of puppetfile.modules) {
          if (inputs.list(directory).length === 0) declare(name, puppetfile.path);
        }
      }
      for (const directory of [root.directory, ...modules.all().map((module) => module.directory)]) {
        for (const { name, path } of this.metadataAt(directory)?.dependencies ?? []) declare(name, path);
      }
      for (const { modules: listed, path } of yamlListsIn(files, root.directory))
        for (const { name } of listed) declare(name, path);
      for (const { name, directory } of modules.slots()) declare(name, directory);
      return [...absent.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
    });

    const installTargets = inputs.lazy(() => {
      const installed = this.puppetfiles().flatMap((each) => each.modules.filter(({ source }) => source !== 'local'));
      return new Set(installed.map(({ directory }) => directory));
    });
    this.isThirdParty = inputs.memo(({ directory }) => {
      if (isInside(storeFolder(), directory)) return true;
      if (directory === root.directory) return false;
      if (!isInside(root.directory, directory) || installTargets().has(directory)) return true;
      const folder = parentOf(directory);
      if (baseName(folder) === '.modules' || (root.shape === 'module' && layout().modulepath.includes(folder)))
        return true;
      const isLink = inputs.list(folder).some((entry) => entry.isLink && entry.name === baseName(directory));
      return (
        (isLink && files.isOutside(directory)) || files.gitIgnore.ignoresBelow(root.directory, directory, 'directory')
      );
    });
  }
}

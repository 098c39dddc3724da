import { Declarations } from './dependencies/declarations.ts';
import type { StoredModule, Wishes } from './dependencies/model.ts';
import { storedModulesOf } from './dependencies/stored-modules.ts';
import { wishesOf } from './dependencies/wishes.ts';
import type { Files } from './files.ts';
import type { Obstacle } from './host.ts';
import { surroundingsOf } from './layout/checkout.ts';
import { type ImpliedModulepath, impliedModulepath, NOTHING_IMPLIED } from './layout/implied-modulepath.ts';
import { launchersAmong } from './layout/launchers.ts';
import { type Layout, layoutOf, type Root } from './layout/layout.ts';
import { mainManifestGroups } from './layout/main-manifests.ts';
import { gapIn } from './layout/modulepath.ts';
import { Modules } from './layout/modules.ts';
import { remoteScripts } from './layout/remote-scripts.ts';
import type { ProjectOptions, Resolution } from './model.ts';
import { baseName, joinPath, parentOf, relativePath } from './paths.ts';

const SETTINGS_FILES = ['environment.conf', 'Puppetfile', 'hiera.yaml', 'bolt-project.yaml', '.fixtures.yml'];
const PLUGIN_FOLDERS = ['lib', 'lib/puppet', 'lib/puppet/type', 'lib/puppet/functions', 'lib/puppet/parser/functions'];

export const MISSING = { status: 'missing' } as const;

export const found = <Value>(value: Value): Resolution<Value> => ({ status: 'found', value });

/** What the parts of a project share: where its code is, and how much of the real site that is. */
export class Site {
  readonly files: Files;
  readonly root: Root;
  readonly options: ProjectOptions;
  /** As the project's own files give it. */
  readonly configured: () => Layout;
  readonly implied: () => ImpliedModulepath;
  /** The layout that is used: with the modulepath that the options give, or else the one that the files imply. */
  readonly layout: () => Layout;
  readonly wishes: () => Wishes;
  /** What the store has of them. */
  readonly stored: () => readonly StoredModule[];
  readonly modules: Modules;
  readonly declarations: Declarations;
  readonly mainManifestGroups: () => readonly (readonly string[])[];
  readonly mainManifests: () => readonly string[];
  /** The files that say where code and data are, and that are there but cannot be read. */
  readonly unreadSettings: () => readonly Obstacle[];
  readonly whyIncomplete: () => string | undefined;
  readonly #whyPluginsUnseen: () => string | undefined;

  constructor(files: Files, root: Root, options: ProjectOptions) {
    const { inputs } = files;
    const { directory } = root;
    this.files = files;
    this.root = root;
    this.options = options;
    this.configured = inputs.lazy(() => layoutOf(files, root));
    const surroundings = inputs.lazy(() => surroundingsOf(files, directory, this.configured()));
    const launchers = inputs.lazy(() =>
      launchersAmong(files, [...surroundings().scripts, ...remoteScripts(files, directory, this.configured())]),
    );
    this.mainManifestGroups = inputs.lazy(() => mainManifestGroups(files, directory, this.configured(), launchers));
    this.mainManifests = inputs.lazy(() => this.mainManifestGroups().flat());
    this.implied = inputs.lazy(() => {
      const layout = this.configured();
      // A modulepath that is set holds for the main manifest that goes with it, and for no second one.
      const isOpen = !options.modulepath && this.mainManifestGroups().length > (layout.entries ? 1 : 0);
      return isOpen ? impliedModulepath(files, directory, layout, surroundings(), launchers()) : NOTHING_IMPLIED;
    });
    this.layout = inputs.lazy(() =>
      options.modulepath ? this.#withModulepath(options.modulepath) : this.#withImplied(),
    );
    this.wishes = inputs.lazy(() => wishesOf(this));
    this.stored = inputs.lazy(() => storedModulesOf(this, this.wishes()));
    this.modules = new Modules(
      files,
      this.layout,
      this.stored,
      (module) => !!this.declarations.staleness(module.directory),
    );
    this.declarations = new Declarations(files, root, this.layout, this.modules);
    this.unreadSettings = inputs.lazy(() =>
      SETTINGS_FILES.flatMap((name) => files.obstacleAt(joinPath(directory, name)) ?? []),
    );
    this.whyIncomplete = inputs.lazy(() => this.#findGap());
    this.#whyPluginsUnseen = inputs.lazy(() => {
      const folders = this.modules
        .all()
        .flatMap((module) => PLUGIN_FOLDERS.map((name) => joinPath(module.directory, name)));
      const hidden = folders.find((folder) => inputs.list(folder).length === 0 && files.obstacleAt(folder));
      return hidden && `${relativePath(directory, hidden)} cannot be read`;
    });
  }

  /** The answer for a name in a module that is not on the modulepath. */
  withoutModule(name: string): Resolution<never> {
    if (!this.whyIncomplete()) return MISSING;
    return { status: 'unknown', reason: this.#notInstalled(name), absentModule: name };
  }

  /** The answer for a name that any module could define, and that none here does. */
  inNoModule(): Resolution<never> {
    const reason = this.whyIncomplete() ?? this.#whyPluginsUnseen();
    return reason ? { status: 'unknown', reason } : MISSING;
  }

  #withModulepath(modulepath: readonly string[]): Layout {
    const { files, root } = this;
    const layout = this.configured();
    const entries = modulepath.map((folder) => ({ written: relativePath(root.directory, folder), folders: [folder] }));
    const absent = modulepath.find((folder) => files.inputs.kind(folder) !== 'directory' || files.obstacleAt(folder));
    const linked = layout.linked.filter(({ directory }) => directory === root.directory);
    return { ...layout, modulepath, entries, linked, gap: absent && `the modulepath has ${absent}, which is not here` };
  }

  #withImplied(): Layout {
    const layout = this.configured();
    const { folders, gap } = this.implied();
    const unread = layout.modulepath.find((folder) => this.files.obstacleAt(folder));
    return {
      ...layout,
      modulepath: [...new Set([...layout.modulepath, ...folders])],
      gap: layout.gap ?? gap ?? (unread && `${relativePath(this.root.directory, unread)} cannot be read`),
    };
  }

  #findGap(): string | undefined {
    const { files, root, options, declarations } = this;
    const isListed = (folder: string): boolean =>
      declarations.puppetfiles().some(({ modules }) => modules.some(({ directory }) => parentOf(directory) === folder));
    const { gap: ofLayout, entries = [] } = this.layout();
    const gap = ofLayout ?? (options.modulepath ? undefined : gapIn(files, root.directory, entries, isListed));
    if (gap) return gap;
    if (this.mainManifests().length === 0) return 'there is no main manifest, so this is only part of a site';
    const [unread] = this.unreadSettings();
    if (unread) return `${baseName(unread.path)} cannot be read`;
    if (this.declarations.puppetfiles().some(({ complete }) => !complete))
      return 'the Puppetfile cannot be read in full';
    const [absent] = this.declarations.absent();
    return absent && this.#notInstalled(absent.name);
  }

  #notInstalled(name: string): string {
    return `the module ${name} is not installed${this.modules.installed(name) ? ' as it is pinned' : ''}`;
  }
}

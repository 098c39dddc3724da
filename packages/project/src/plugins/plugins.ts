import type { Module, Resolution, TextFile } from '../model.ts';
import { joinPath, relativePath } from '../paths.ts';
import type { Project } from '../project-interface.ts';
import { found, MISSING, type Site } from '../site.ts';
import { builtinProviders, builtins, isFromCoreModule } from './builtins.ts';
import { factIndexOf, factsOf, firstFact } from './custom-facts.ts';
import type { Fact, ModulePlugins, Providers, ResourceType, RubyDataType, RubyFunction } from './model.ts';
import { dataTypeIn, functionIn, resourceTypeIn, rubyText, typeExtensionIn } from './ruby-files.ts';
import { extendResourceType, mayExtendType, typeOfRecord } from './ruby-types.ts';

const FUNCTION_FOLDERS = ['functions', 'parser/functions'];

const inLib = (directory: string, folder: string): string => joinPath(directory, `lib/puppet/${folder}`);

const reopening = (typeName: string): RegExp => new RegExp(`\\.type[ (]+[:'"]+${typeName.replace(/\W/g, '.')}\\b`);

/** A provider is mostly named after its file, but Puppet goes by what the file says. */
function providerNamesIn({ path, text }: TextFile): string[] {
  const declared = Array.from(text.matchAll(/\.provide[\s(]+:?["']?([\w.-]+)/g), ([, name]) => name!);
  return [path.slice(path.lastIndexOf('/') + 1).replace(/\.rb$/, ''), ...declared];
}

/** Finds what Puppet ships and what modules define in Ruby. Names are lower case. */
export class Plugins {
  readonly findResourceType: (name: string) => Resolution<ResourceType>;
  readonly findFunction: (name: string) => Resolution<RubyFunction>;
  readonly findDataType: (name: string) => Resolution<RubyDataType>;
  readonly isAddedAttribute: (typeName: string | undefined, attribute: string) => boolean;
  readonly findFact: (name: string) => Fact | undefined;
  readonly isCustomFact: (name: string) => boolean;
  readonly providersOf: (typeName: string) => Providers;
  readonly of: (module: Module) => ModulePlugins;
  readonly #site: Site;
  readonly #project: () => Project;
  /** For a folder below `lib/puppet`, the paths of each name in it, over the environment and all modules in order. */
  readonly #index: (folder: string) => ReadonlyMap<string, readonly string[]>;
  /** The Ruby below a `lib`, other than types, that could add to a type. */
  readonly #extending: (lib: string) => readonly string[];

  constructor(site: Site, project: () => Project) {
    const { files, modules, root } = site;
    const { inputs } = files;
    this.#site = site;
    this.#project = project;
    const homes = inputs.lazy(() => {
      const directories = modules.directories().map(({ directory }) => directory);
      return [...new Set([root.directory, ...directories])].filter((directory) =>
        inputs.kind(joinPath(directory, 'lib/puppet')),
      );
    });
    this.#index = inputs.memo((folder) => {
      const index = new Map<string, string[]>();
      for (const directory of homes().map((home) => inLib(home, folder))) {
        for (const { name } of inputs.list(directory))
          index.set(name, [...(index.get(name) ?? []), joinPath(directory, name)]);
      }
      return index;
    });

    this.#extending = inputs.memo((lib) =>
      files
        .below(lib)
        .filter((path) => path.endsWith('.rb') && !/\/puppet\/type\/[^/]+$/.test(path))
        .filter((path) => mayExtendType(this.#text(path))),
    );

    this.findResourceType = inputs.memo((name) => {
      if (name.includes(':')) return MISSING;
      const builtin = builtins().resourceTypes.get(name);
      const path = builtin && !isFromCoreModule(name) ? undefined : this.#index('type').get(`${name}.rb`)?.[0];
      const type = path ? this.#resourceTypeAt(path, name) : builtin;
      if (!type) return site.inNoModule();
      return found(this.#extended(type, this.#providerFiles(name)));
    });
    this.providersOf = inputs.memo((typeName) => {
      const own = this.#providerFiles(typeName).flatMap(providerNamesIn);
      const shipped = builtinProviders(typeName).filter(({ name }) => !own.includes(name));
      return {
        known: [...shipped, ...[...new Set(own)].map((name) => ({ name, refuses: {} }))],
        open: site.inNoModule().status !== 'missing',
      };
    });
    const additions = inputs.lazy(() => homes().flatMap((home) => this.#additionsBelow(joinPath(home, 'lib'))));
    const extensionIn = inputs.memo((path: string) => typeExtensionIn(project(), path));
    this.isAddedAttribute = (typeName, attribute) =>
      additions().some(({ path, text }) => {
        const isReopened = typeName !== undefined && reopening(typeName).test(text);
        if (!isReopened && !text.includes('newmetaparam')) return false;
        const { metaparameters, attributes, open } = extensionIn(path);
        if (metaparameters?.includes(attribute) ?? true) return true;
        return isReopened && (open || attributes.some(({ name }) => name === attribute));
      });
    this.findFunction = inputs.memo((name) =>
      this.#find(name, builtins().functions.get(name), FUNCTION_FOLDERS, functionIn),
    );
    this.findDataType = inputs.memo((name) =>
      this.#find(name, builtins().dataTypes.get(name), ['datatypes'], dataTypeIn),
    );

    const factIndex = inputs.lazy(() => factIndexOf(project()));
    const customFact = inputs.memo((name: string) => firstFact(project(), name, factIndex().get(name) ?? []));
    // A site's own `uuid` or `network_zone` is not the legacy fact of that name.
    this.findFact = (name) => {
      const builtin = builtins().fact(name);
      return builtin?.kind === 'core' ? builtin : (factIndex().has(name) && customFact(name)) || builtin;
    };
    this.isCustomFact = (name) => factIndex().has(name) && customFact(name) !== undefined;

    const listing = <Value>(
      folders: readonly string[],
      read: (path: string, name: string) => Value | [],
    ): ((module: Module) => Value[]) =>
      inputs.memo((module: Module) =>
        folders.flatMap((folder) => {
          const directory = inLib(module.directory, folder);
          const paths = files.below(directory).filter((path) => path.endsWith('.rb'));
          return paths.flatMap((path) => read(path, relativePath(directory, path).slice(0, -3).replaceAll('/', '::')));
        }),
      );
    const resourceTypes = listing(['type'], (path, name) =>
      name.includes(':') ? [] : this.#resourceTypeAt(path, name),
    );
    const functions = listing(FUNCTION_FOLDERS, (path, name) => functionIn(project(), path, name));
    const dataTypes = listing(['datatypes'], (path, name) => dataTypeIn(project(), path, name));
    const facts = inputs.memo((module: Module) => factsOf(project(), module));
    // Each list parses its files, and most callers want only one.
    this.of = (module) => ({
      get resourceTypes() {
        return resourceTypes(module);
      },
      get functions() {
        return functions(module);
      },
      get dataTypes() {
        return dataTypes(module);
      },
      get facts() {
        return facts(module);
      },
    });
  }

  #text(path: string): TextFile {
    return rubyText(this.#project(), path);
  }

  #extended(type: ResourceType, files: readonly TextFile[]): ResourceType {
    const extensions = files.filter(mayExtendType).map(({ path }) => typeExtensionIn(this.#project(), path));
    return extensions.reduce(extendResourceType, type);
  }

  #providerFiles(typeName: string): TextFile[] {
    const directories = this.#index('provider').get(typeName) ?? [];
    return directories.flatMap((directory) => this.#site.files.below(directory)).map((path) => this.#text(path));
  }

  /** The Ruby that may add attributes to the types of other modules, or of Puppet. */
  #additionsBelow(lib: string): TextFile[] {
    const paths = this.#site.files.below(lib).filter((path) => path.endsWith('.rb'));
    return paths
      .map((path) => this.#text(path))
      .filter(({ text }) => /newmetaparam|\.type[ (][^]*\bnew(?:param|property)\b/.test(text));
  }

  #resourceTypeAt(path: string, name: string): ResourceType {
    const lib = path.slice(0, path.lastIndexOf('/puppet/type/'));
    const reopens = reopening(name);
    const parts = this.#site.files
      .below(lib)
      .filter((each) => each.startsWith(`${path.slice(0, -3)}/`) && each.endsWith('.rb'));
    const reopened = this.#extending(lib).filter((each) => reopens.test(this.#text(each).text));
    const type = typeOfRecord(resourceTypeIn(this.#project(), path, name));
    const extending = [...new Set([...parts, ...reopened])].sort().map((each) => this.#text(each));
    return this.#extended(type, extending);
  }

  /** What Puppet ships comes first, and what Bolt ships last. */
  #find<Value extends { readonly plansOnly: boolean }>(
    name: string,
    builtin: Value | undefined,
    folders: readonly string[],
    read: (project: Project, path: string, name: string) => Value,
  ): Resolution<Value> {
    if (builtin && !builtin.plansOnly) return found(builtin);
    const { files, modules, root } = this.#site;
    const [first = '', ...rest] = name.split('::');
    const home = first === 'environment' ? root.directory : modules.named(first)?.directory;
    const candidates =
      rest.length === 0
        ? folders.flatMap((folder) => this.#index(folder).get(`${name}.rb`) ?? [])
        : home
          ? [inLib(home, `${folders[0]}/${name.replaceAll('::', '/')}.rb`)]
          : [];
    const path = candidates.find((each) => files.inputs.kind(each) === 'file');
    if (path) return found(read(this.#project(), path, name));
    if (builtin) return found(builtin);
    if (rest.length === 0) return this.#site.inNoModule();
    return home ? MISSING : this.#site.withoutModule(first);
  }
}

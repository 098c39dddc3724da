import type { Module, Resolution, TextFile } from '../model.ts';
import { Lines } from '@pplint/grammar';
import { joinPath, relativePath } from '../paths.ts';
import { found, MISSING, type Site } from '../site.ts';
import { builtinProviders, builtins, isFromCoreModule } from './builtins.ts';
import { factsOf } from './custom-facts.ts';
import { commentAbove } from './documentation.ts';
import type { Fact, ModulePlugins, Providers, ResourceType, RubyDataType, RubyFunction } from './model.ts';
import { readFunction } from './ruby-functions.ts';
import { extendResourceType, mayExtendType, metaparametersIn, readResourceType } from './ruby-types.ts';

const FUNCTION_FOLDERS = ['functions', 'parser/functions'];

const inLib = (directory: string, folder: string): string => joinPath(directory, `lib/puppet/${folder}`);

const reopening = (typeName: string): RegExp => new RegExp(`\\.type[ (]+[:'"]+${typeName.replace(/\W/g, '.')}\\b`);

const NO_TYPE: ResourceType = {
  name: '',
  attributes: new Map(),
  namevars: [],
  isomorphic: true,
  hasTitlePatterns: false,
  open: false,
};

function readDataType(file: TextFile, name: string): RubyDataType {
  const match = /create_type[\s(]+["']([\w:]+)/d.exec(file.text);
  const [start, end] = match?.indices?.[1] ?? [0, 0];
  return {
    name: match?.[1] ?? name,
    location: { path: file.path, start, end },
    doc: commentAbove(file, start),
    plansOnly: false,
  };
}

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
  /** For a folder below `lib/puppet`, the paths of each name in it, over the environment and all modules in order. */
  readonly #index: (folder: string) => ReadonlyMap<string, readonly string[]>;
  /** The Ruby below a `lib`, other than types, that could add to a type. */
  readonly #extending: (lib: string) => readonly string[];

  constructor(site: Site) {
    const { files, modules, root } = site;
    const { inputs } = files;
    this.#site = site;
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
      return found(this.#providerFiles(name).reduce(extendResourceType, type));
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
    this.isAddedAttribute = (typeName, attribute) =>
      additions().some((file) => {
        if (metaparametersIn(file)?.includes(attribute) ?? true) return true;
        if (typeName === undefined || !reopening(typeName).test(file.text)) return false;
        const { attributes, open } = extendResourceType(NO_TYPE, file);
        return open || attributes.has(attribute);
      });
    const findCallee = (name: string): string | undefined => {
      const module = modules.named(name.split('::')[0]!);
      return module && files.text(inLib(module.directory, `functions/${name.replaceAll('::', '/')}.rb`))?.text;
    };
    this.findFunction = inputs.memo((name) =>
      this.#find(name, builtins().functions.get(name), FUNCTION_FOLDERS, (file) =>
        readFunction(file, name, findCallee),
      ),
    );
    this.findDataType = inputs.memo((name) =>
      this.#find(name, builtins().dataTypes.get(name), ['datatypes'], readDataType),
    );

    const customFacts = inputs.lazy(() => {
      const facts = modules.all().flatMap((module) => (this.#hasFacts(module) ? factsOf(files, module) : []));
      return new Map(facts.toReversed().map((fact) => [fact.name, fact]));
    });
    // A site's own `uuid` or `network_zone` is not the legacy fact of that name.
    this.findFact = (name) => {
      const builtin = builtins().fact(name);
      return builtin?.kind === 'core' ? builtin : (customFacts().get(name) ?? builtin);
    };
    this.isCustomFact = (name) => customFacts().has(name);

    this.of = inputs.memo((module) => {
      const read = <Value>(folder: string, reader: (path: string, name: string) => Value, nested = true): Value[] => {
        const directory = inLib(module.directory, folder);
        return files.below(directory).flatMap((path) => {
          const name = relativePath(directory, path).slice(0, -3).replaceAll('/', '::');
          return path.endsWith('.rb') && (nested || !name.includes(':')) ? [reader(path, name)] : [];
        });
      };
      return {
        resourceTypes: read('type', (path, name) => this.#resourceTypeAt(path, name), false),
        functions: FUNCTION_FOLDERS.flatMap((folder) =>
          read(folder, (path, name) => readFunction(this.#text(path), name, findCallee)),
        ),
        dataTypes: read('datatypes', (path, name) => readDataType(this.#text(path), name)),
        facts: factsOf(files, module),
      };
    });
  }

  #hasFacts({ directory }: Module): boolean {
    return this.#site.files.inputs.list(directory).some(({ name }) => name === 'lib' || name === 'facts.d');
  }

  /** A file that cannot be read counts as empty, which leaves its plugin open. */
  #text(path: string): TextFile {
    return this.#site.files.text(path) ?? { path, text: '', lines: new Lines('') };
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
    const extensions = [...new Set([...parts, ...reopened])].sort().map((each) => this.#text(each));
    return extensions.reduce(extendResourceType, readResourceType(this.#text(path), name));
  }

  /** What Puppet ships comes first, and what Bolt ships last. */
  #find<Value extends { readonly plansOnly: boolean }>(
    name: string,
    builtin: Value | undefined,
    folders: readonly string[],
    read: (file: TextFile, name: string) => Value,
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
    if (path) return found(read(this.#text(path), name));
    if (builtin) return found(builtin);
    if (rest.length === 0) return this.#site.inNoModule();
    return home ? MISSING : this.#site.withoutModule(first);
  }
}

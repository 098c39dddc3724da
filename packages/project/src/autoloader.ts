import { perObject } from '@pplint/base/collections';
import type { Node, NodeOf } from '@pplint/grammar';
import { normalName } from '@pplint/grammar/names';
import { AUTOLOAD_FOLDERS, autoloadedName, autoloadFile, CODE_FOLDERS, type CodeKind } from './autoload-paths.ts';
import { boltModule, withoutBoltModule } from './bolt/modules.ts';
import type { Files } from './files.ts';
import type { Defined, Module, NamedDefinition, Resolution, SourceFile } from './model.ts';
import { baseName, isInside, joinPath, parentOf, relativePath, toAbsolute } from './paths.ts';
import { FileQuery } from './queries/file-query.ts';
import { found, MISSING, type Site } from './site.ts';

type Kind = NamedDefinition['type'];
type Finder<Type extends Kind> = (name: string) => Resolution<Defined<NodeOf<Type>>>;

const CODE_KINDS: Readonly<Record<Kind, CodeKind>> = {
  ClassDefinition: 'class',
  DefineDefinition: 'resourceType',
  FunctionDefinition: 'function',
  TypeAlias: 'dataType',
  PlanDefinition: 'plan',
};
const DEFINED_APART = { status: 'unknown', reason: 'several main manifests each have their own' } as const;
const manifestsMatching = (name: string, pattern: RegExp): FileQuery<Pick<Files, 'inputs'>> =>
  new FileQuery({ name, about: () => (text, path) => path.endsWith('.pp') && pattern.test(text) });
const MAY_DEFINE = manifestsMatching('may define', /\b(?:class|define|function|type)\s+[\w:]/);
const DEFINES_FUNCTION_OR_ALIAS = manifestsMatching(
  'defines function or alias',
  /^[ \t]*(?:function\s+[\w:]+\s*[({>]|type\s+[A-Z][\w:]*\s*=)/m,
);

export const definitionsOf = perObject((file: SourceFile): readonly Defined<NamedDefinition>[] => {
  const definitions: Defined<NamedDefinition>[] = [];
  const collect = (statements: readonly Node[], prefix: string): void => {
    for (const node of statements.filter((each): each is NamedDefinition => each.type in CODE_KINDS)) {
      const name = prefix + normalName(node.name.value);
      definitions.push({ name, node, file });
      if (node.type === 'ClassDefinition') collect(node.body.statements, `${name}::`);
    }
  };
  collect(file.tree.statements, '');
  return definitions;
});

/** Finds what is written in Puppet, where Puppet would look for it. */
export class Autoloader {
  readonly #site: Site;
  /** By kind and name. */
  readonly #indexOf: (path: string) => ReadonlyMap<string, Defined<NamedDefinition>>;
  readonly #definingMainManifests: () => readonly string[];
  /** Functions and aliases in a module's manifests exist once that file is loaded. */
  readonly #strayManifests: (module: Module) => readonly string[];

  constructor(site: Site) {
    const { files } = site;
    this.#site = site;
    this.#indexOf = files.inputs.memo((path) => {
      const file = files.source(path);
      return new Map(
        (file ? definitionsOf(file) : []).toReversed().map((each) => [`${each.node.type} ${each.name}`, each]),
      );
    });
    this.#definingMainManifests = files.inputs.lazy(() => MAY_DEFINE.find(files, '', site.mainManifests()));
    this.#strayManifests = files.inputs.memo((module) =>
      DEFINES_FUNCTION_OR_ALIAS.find(files, '', files.below(joinPath(module.directory, 'manifests'))),
    );
  }

  /** `isInRuby` spares a search of the whole module for a name that has a Ruby definition. */
  finder<Type extends Kind>(kind: Type, isInRuby?: (name: string) => boolean): Finder<Type> {
    const find = this.#site.files.inputs.memo((name: string) => this.#find(kind, name, isInRuby));
    return (name) => find(normalName(name)) as ReturnType<Finder<Type>>;
  }

  manifestsOf({ directory }: Module): string[] {
    const paths = CODE_FOLDERS.flatMap((folder) => this.#site.files.below(joinPath(directory, folder)));
    return paths.filter((path) => path.endsWith('.pp') && this.#site.modules.around(parentOf(path)));
  }

  nameFor(path: string): string | undefined {
    const module = this.#site.modules.around(parentOf(path));
    return module && autoloadedName(module.name, relativePath(module.directory, path));
  }

  /** A file of a module, named as `module/path`. */
  findAsset(folder: 'files' | 'templates', name: string): Resolution<string> {
    const { files, modules, root } = this.#site;
    if (/^(?:[\\/]|[A-Za-z]:[\\/])/.test(name))
      return { status: 'unknown', reason: 'the path is on the Puppet server' };
    const [moduleName = '', ...rest] = name.split('/');
    const module = modules.named(moduleName);
    if (!module) return rest.length > 0 ? this.#site.withoutModule(moduleName) : MISSING;
    const path = toAbsolute([folder, ...rest].join('/'), module.directory);
    if (files.inputs.kind(path) === 'file' || (folder === 'files' && files.inputs.kind(path))) return found(path);
    if (folder === 'templates' && files.inputs.kind(`${path}.epp`) === 'file') return found(`${path}.epp`);
    const isUnseen = files.mayExistUnseen(isInside(module.directory, path) ? module.directory : root.directory, path);
    return isUnseen ? { status: 'unknown', reason: `${name} is kept out of the repository` } : MISSING;
  }

  #isDefinedApart({ name, node, file }: Defined<NamedDefinition>): boolean {
    return this.#site
      .mainManifestGroups()
      .some(
        (group) => !group.includes(file.path) && group.some((path) => this.#indexOf(path).has(`${node.type} ${name}`)),
      );
  }

  #unreadMainManifest(): Resolution<never> | undefined {
    const path = this.#site.mainManifests().find((each) => !this.#site.files.source(each));
    return path === undefined
      ? undefined
      : { status: 'unknown', reason: `${baseName(path)} cannot be read`, brokenFile: path };
  }

  #find(kind: Kind, name: string, isInRuby?: (name: string) => boolean): Resolution<Defined<NamedDefinition>> {
    const { files, modules, root } = this.#site;
    const [first = '', ...rest] = name.split('::');
    if (!/^\w[\w-]*(?:::[\w-]+)*$/.test(name)) return MISSING;
    let doubt: Resolution<never> | undefined;
    const search = (paths: readonly string[], ownFile?: string): Defined<NamedDefinition> | undefined => {
      for (const path of paths) {
        if (!files.inputs.kind(path)) continue;
        const definition = this.#indexOf(path).get(`${kind} ${name}`);
        if (definition) return definition;
        const file = files.source(path);
        const mayHide =
          !file || (file.recovered && (path === ownFile || file.text.toLowerCase().includes(rest.at(-1) ?? first)));
        const reason = `${baseName(path)} ${file ? 'does not parse' : 'cannot be read'}`;
        if (mayHide) doubt ??= { status: 'unknown', reason, brokenFile: path };
      }
      return undefined;
    };

    const codeKind = CODE_KINDS[kind];
    const isGlobalKind = kind === 'FunctionDefinition' || kind === 'TypeAlias';
    const inEnvironment = isGlobalKind && (first === 'environment' || rest.length === 0);
    const environmentFiles = inEnvironment
      ? [`${joinPath(root.directory, AUTOLOAD_FOLDERS[codeKind])}/${name.replaceAll('::', '/')}.pp`]
      : [];
    const inMain = search([
      ...this.#definingMainManifests(),
      ...(root.shape === 'environment' ? environmentFiles : []),
    ]);
    if (inMain) return this.#isDefinedApart(inMain) ? DEFINED_APART : found(inMain);
    const module = kind === 'PlanDefinition' ? boltModule(this.#site, first) : modules.named(first);
    if (!module && kind === 'PlanDefinition') return withoutBoltModule(first);
    // A main manifest could define any name, but hardly one of a module that is here.
    if (!module) doubt ??= this.#unreadMainManifest();
    if (isGlobalKind && rest.length === 0) return doubt ?? MISSING;
    if (!module) return doubt ?? this.#site.withoutModule(first);
    const folder = joinPath(module.directory, AUTOLOAD_FOLDERS[codeKind]);
    const fileFor = (length: number): string =>
      joinPath(module.directory, autoloadFile(codeKind, [first, ...rest.slice(0, length)].join('::')));
    const ownFile = fileFor(rest.length);
    const parents =
      codeKind === 'class' || codeKind === 'resourceType'
        ? rest.map((_, index) => fileFor(rest.length - 1 - index))
        : [];
    const inModule =
      search([ownFile, ...parents], ownFile) ??
      (isGlobalKind && !isInRuby?.(name) ? search(this.#strayManifests(module)) : undefined);
    if (inModule) return found(inModule);
    const typeSets = kind === 'TypeAlias' ? [`${folder}/init_typeset.pp`, fileFor(rest.length - 1)] : [];
    if (typeSets.some((path) => files.text(path)?.text.includes('TypeSet'))) {
      return { status: 'unknown', reason: 'it may be a member of a TypeSet' };
    }
    if (doubt || files.inputs.kind(ownFile) || !files.mayExistUnseen(module.directory, ownFile))
      return doubt ?? MISSING;
    const brokenFile = [ownFile, parentOf(ownFile), folder].find((path) => files.obstacleAt(path));
    return { status: 'unknown', reason: 'its file is kept out of the repository', brokenFile };
  }
}

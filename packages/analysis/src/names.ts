import { groupBy, perObject } from '@pplint/base/collections';
import type { Definition } from '@pplint/grammar';
import { normalName } from '@pplint/grammar/names';
import {
  AUTOLOAD_FOLDERS,
  digestOf,
  FileQuery,
  joinPath,
  type Module,
  type Plugin,
  type Project,
  type ReadFailure,
  relativePath,
} from '@pplint/project';
import type { BoltNameKind } from '@pplint/project/bolt';
import { definitionsOf } from './definitions.ts';
import type { Entity, NameKind } from './model.ts';
import { Spellings } from './suggest.ts';
import { capitalize } from './types/print.ts';

export type ListedKind = Exclude<NameKind, 'hieraKey'>;

type PuppetKind = Exclude<ListedKind, BoltNameKind>;

const isOfBolt = (kind: ListedKind): kind is BoltNameKind => kind === 'task' || kind === 'plan' || kind === 'boltFile';

const RUBY_FOLDERS: Partial<Record<ListedKind, readonly string[]>> = {
  resourceType: ['lib/puppet/type'],
  function: ['lib/puppet/functions', 'lib/puppet/parser/functions'],
  dataType: ['lib/puppet/datatypes'],
};

interface Header {
  readonly isIndented: boolean;
  readonly keyword: string;
  readonly name: string;
}

function headersOf(text: string | ReadFailure): Header[] {
  if (typeof text !== 'string') return [];
  const matches = text.matchAll(/^([ \t]*)(class|define|function|type)\s+(?:::)?(\w[\w:]*)\s*[({=>i\r\n#]/gm);
  return Array.from(matches, ([, indent, keyword = '', name = '']) => ({ isIndented: indent !== '', keyword, name }));
}

const fingerprintOf = (headers: readonly Header[]): string => digestOf(JSON.stringify(headers));

const HEADERS = new FileQuery({ name: 'headers', about: () => (text) => fingerprintOf(headersOf(text)) });

const spellingsOf = perObject((names: readonly string[]) => new Spellings(names));

/** Makes a function that gives the names with the same part as one that is asked for. */
function withSame(partOf: (name: string) => string): (name: string, names: readonly string[]) => readonly string[] {
  const groupsOf = perObject((names: readonly string[]) => groupBy(names, partOf));
  return (name, names) => groupsOf(names).get(partOf(name)) ?? [];
}

const withSameEnding = withSame((name) => name.toLowerCase().split('::').at(-1)!);
const withSameBase = withSame((path) => path.slice(path.lastIndexOf('/')));
const withSameStem = withSame((path) => /([^/.]*)[^/]*$/.exec(path)![1]!);

const only = (found: readonly string[]): string | undefined => (found.length === 1 ? found[0] : undefined);

/** A name that has moved, or lost its namespace. */
function movedName(name: string, candidates: readonly string[]): string | undefined {
  const segments = name.split('::');
  return only(
    withSameEnding(name, candidates).filter((candidate) => {
      const others = candidate.toLowerCase().split('::');
      const [fewer, more] = others.length < segments.length ? [others, segments] : [segments, others];
      return fewer.every((segment) => more.includes(segment));
    }),
  );
}

const nearestAmong = (name: string, candidates: readonly string[]): string | undefined =>
  spellingsOf(candidates).nearest(name) ?? movedName(name, candidates);

/** Lists what exists, for completion and "did you mean". */
export class Names {
  readonly #project: Project;
  readonly #headersIn: (path: string) => readonly Header[];
  readonly #inModule: (key: string) => readonly string[];
  readonly #topLevel: (kind: ListedKind) => readonly string[];
  readonly #all: (kind: ListedKind) => readonly string[];

  constructor(project: Project) {
    this.#project = project;
    this.#headersIn = project.inputs.memo((path: string) => {
      // Few edits change these, so what rests on them should outlive the others.
      const text = project.inputs.cellOf('read', path);
      const headers = headersOf(text.value);
      if (typeof text.value === 'string')
        HEADERS.restOn(project, '', [path], () => new Map([[path, fingerprintOf(headers)]]));
      else project.inputs.use(text);
      return headers;
    });
    this.#inModule = project.inputs.memo((key: string) => {
      const [kind, name] = key.split(' ', 2) as [PuppetKind, string];
      const module = project.module(name);
      return module ? [...new Set(this.#list(kind, module))] : [];
    });
    this.#topLevel = project.inputs.memo((kind: ListedKind) => {
      const modules = project.modules();
      const ruby = modules.flatMap((module) => this.#rubyNames(kind, module));
      return [...this.#global(kind), ...ruby, ...(kind === 'class' ? modules.map((module) => module.name) : [])];
    });
    this.#all = project.inputs.memo((kind: ListedKind) => [
      ...new Set([...this.#global(kind), ...project.modules().flatMap(({ name }) => this.of(kind, name))]),
    ]);
  }

  of(kind: ListedKind, module?: string): readonly string[] {
    if (isOfBolt(kind)) return this.#project.bolt.names(kind, module);
    return module === undefined ? this.#all(kind) : this.#inModule(`${kind} ${module}`);
  }

  /** The name as the module writes it, if one of its files defines it, even one in which Puppet does not look. */
  find(kind: ListedKind, name: string): string | undefined {
    return spellingsOf(this.of(kind, name.split('::', 1)[0])).find(name);
  }

  suggest({ kind, name }: Entity, within: Definition | undefined): string | undefined {
    if (kind === 'hieraKey' || kind === 'parameter' || kind === 'variable' || kind === 'resource') return undefined;
    if (kind === 'template' || kind === 'file' || kind === 'boltFile') return this.#suggestPath(kind, name);
    if (isOfBolt(kind)) return nearestAmong(name, this.of(kind, name.split('::', 1)[0]));
    const namespace = within && within.type !== 'NodeDefinition' ? normalName(within.name.value).split('::') : [];
    // Puppet 3 looked for names in the enclosing namespaces.
    for (let length = namespace.length; length > 0; length--) {
      const found = this.find(kind, [...namespace.slice(0, length), name].join('::'));
      if (found) return found;
    }
    const [first, second] = name.split('::', 2);
    const isInModule = second !== undefined && this.#project.module(first!) !== undefined;
    const candidates = isInModule ? this.of(kind, first) : this.#topLevel(kind);
    return nearestAmong(name, candidates);
  }

  #suggestPath(kind: 'template' | 'file' | 'boltFile', name: string): string | undefined {
    const candidates = this.of(kind, name.split('/', 1)[0]);
    return (
      spellingsOf(candidates).nearest(name) ??
      only(withSameBase(name, candidates)) ??
      only(withSameStem(name, candidates))
    );
  }

  #global(kind: ListedKind): string[] {
    const { resourceTypes, functions, dataTypes } = this.#project.builtins();
    const byKind: Partial<Record<ListedKind, ReadonlyMap<string, Plugin>>> = {
      resourceType: resourceTypes,
      function: functions,
      dataType: dataTypes,
    };
    return [
      ...Array.from(byKind[kind]?.values() ?? [], ({ name }) => name),
      ...this.#definedIn(this.#project.mainManifests(), kind),
    ];
  }

  #definedIn(paths: readonly string[], kind: ListedKind): string[] {
    return paths.flatMap((path) => {
      const file = this.#project.source(path);
      return (file ? definitionsOf(file) : [])
        .filter((declared) => declared.kind === kind)
        .map(({ name, node }) => (node.type === 'TypeAlias' ? node.name.value : name));
    });
  }

  #list(kind: PuppetKind, module: Module): string[] {
    if (kind === 'template' || kind === 'file') {
      return namesBelow(this.#project, joinPath(module.directory, `${kind}s`)).map((path) => `${module.name}/${path}`);
    }
    const folder = joinPath(module.directory, `${AUTOLOAD_FOLDERS[kind]}/`);
    const paths = this.#project.manifestsOf(module).filter((path) => path.startsWith(folder));
    return [...paths.flatMap((path) => this.#headers(path, kind)), ...this.#rubyNames(kind, module)];
  }

  /** Without parsing, which would take too long for a whole modulepath. */
  #headers(path: string, kind: ListedKind): string[] {
    const headers = this.#headersIn(path);
    if (headers.some(({ isIndented }) => isIndented)) return this.#definedIn([path], kind);
    const wanted = kind === 'resourceType' ? 'define' : kind === 'dataType' ? 'type' : kind;
    return headers.filter(({ keyword }) => keyword === wanted).map(({ name }) => name);
  }

  #rubyNames(kind: ListedKind, module: Module): string[] {
    return (RUBY_FOLDERS[kind] ?? [])
      .flatMap((folder) => namesBelow(this.#project, joinPath(module.directory, folder)))
      .filter((path) => path.endsWith('.rb') && !(kind === 'resourceType' && path.includes('/')))
      .map((path) => path.slice(0, -3).replaceAll('/', '::'))
      .map((name) => (kind === 'dataType' ? capitalize(name) : name));
  }
}

function namesBelow(project: Project, directory: string): string[] {
  return project.filesBelow(directory).map((path) => relativePath(directory, path));
}

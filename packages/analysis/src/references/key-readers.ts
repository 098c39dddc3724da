// What may ask Hiera for a key, other than a class's parameters.
import { type Node, walk } from '@pplint/grammar';
import { perObject } from '@pplint/base/collections';
import { defineProjectQuery, FileQuery, type Project } from '@pplint/project';
import { referencesOf } from './collect.ts';

/** A quoted word, or a bare one that is an argument. Only the root of a dotted key is in the data. */
const NAMED = /['"]([\w:-]+)(?=['".])|\b(?:lookup|hiera\w*)[\s(]+([\w:]+)/g;
const MAY_INTERPOLATE_KEY = /(?:lookup|alias|hiera)\(/;
const MAY_BUILD_KEY = /\b(?:lookup|hiera\w*)\s*\((?!\s*(?:'|"[^"$]*"))|\.(?:lookup|hiera\w*)\b/;
const RUBY_BUILT_KEY = /"((?:[\w:]|#\{[^}\n]{1,80}\})+)"/g;

/** Text with holes. Without some fixed letters it would fit any key. */
function patternOf(pieces: readonly (string | undefined)[]): string | undefined {
  const source = pieces
    .map((piece) => piece ?? '*')
    .join('')
    .split('.')[0]!;
  return /^[\w:*-]+$/.test(source) && /[a-z]/i.test(source) && source.includes('*') ? source : undefined;
}

function patternOfString(node: Node): string | undefined {
  return node.type === 'InterpolatedString'
    ? patternOf(node.parts.map((part) => (part.type === 'Text' ? part.value : undefined)))
    : undefined;
}

function fits(pattern: string, key: string): boolean {
  const [first = '', ...pieces] = pattern.split('*');
  let at = key.startsWith(first) ? first.length : -1;
  for (const piece of pieces.slice(0, -1)) {
    if (at === -1 || (at = key.indexOf(piece, at)) === -1) return false;
    at += piece.length;
  }
  return at !== -1 && key.slice(at).endsWith(pieces.at(-1)!);
}

function codePathsOf(project: Project): string[] {
  const inModules = project
    .modules()
    .flatMap((module) => [
      ...project.manifestsOf(module),
      ...project.filesBelow(`${module.directory}/templates`),
      ...['functions', 'parser'].flatMap((folder) => project.filesBelow(`${module.directory}/lib/puppet/${folder}`)),
    ]);
  const inRoot = ['functions', 'plans', 'lib/puppet'].flatMap((folder) =>
    project.filesBelow(`${project.root}/${folder}`),
  );
  return [...project.mainManifests(), ...inModules, ...inRoot];
}

/** What one file may ask for. */
interface Reads {
  readonly names: ReadonlySet<string>;
  readonly patterns: readonly string[];
  /** A lookup takes its key from a variable. */
  readonly isOpaque: boolean;
}

function readsInCode(project: Project, path: string): Reads {
  const text = project.text(path)?.text ?? '';
  const isPuppet = /\.e?pp$/.test(path);
  if (!isPuppet && !/lookup|hiera/i.test(text)) return { names: new Set(), patterns: [], isOpaque: false };
  const names = new Set(Array.from(text.matchAll(NAMED), (match) => match[1] ?? match[2]!));
  const patterns = new Set<string | undefined>();
  if (!isPuppet) {
    for (const [, built] of text.matchAll(RUBY_BUILT_KEY))
      patterns.add(patternOf([built!.replace(/#\{[^}]*\}/g, '*')]));
  }
  const file = isPuppet && MAY_BUILD_KEY.test(text) ? project.source(path) : undefined;
  let isOpaque = false;
  for (const { kind, name, computed, node } of file ? referencesOf(file) : []) {
    if (kind !== 'hieraKey') continue;
    if (!computed) names.add(name);
    else if (patternOfString(node)) patterns.add(patternOfString(node));
    else isOpaque = true;
  }
  // The variable is most likely built nearby.
  if (isOpaque)
    walk(file!.tree, (node) => patternOfString(node)?.includes('::') && patterns.add(patternOfString(node)));
  return { names, patterns: [...patterns].filter((pattern) => pattern !== undefined), isOpaque };
}

function readsInData(project: Project, path: string): Reads {
  const file = project.text(path);
  const found = file && MAY_INTERPOLATE_KEY.test(file.text) ? project.hiera.interpolations(file) : [];
  const names = found.flatMap(({ part }) => (part && 'root' in part ? part.root : []));
  return { names: new Set(names), patterns: [], isOpaque: false };
}

/** Files of one kind, and what they read. */
interface Readers {
  readonly paths: () => readonly string[];
  readonly readsIn: (path: string) => Reads;
  /** Gives some file that may read the key. */
  readonly readerOf: (key: string) => string | undefined;
}

function readersOf(
  pathsOf: (project: Project) => string[],
  read: (project: Project, path: string) => Reads,
): (project: Project) => Readers {
  return perObject((project: Project) => {
    const paths = project.inputs.lazy(() => pathsOf(project));
    const readsIn = project.inputs.memo((path: string) => read(project, path));
    const index = project.inputs.lazy(() => {
      const [byName, byPattern] = [new Map<string, string>(), new Map<string, string>()];
      for (const path of paths()) {
        const { names, patterns } = readsIn(path);
        for (const name of names) byName.set(name, path);
        for (const pattern of patterns) byPattern.set(pattern, path);
      }
      return { byName, byPattern: [...byPattern] };
    });
    const readerOf = (key: string): string | undefined =>
      index().byName.get(key) ?? index().byPattern.find(([pattern]) => fits(pattern, key))?.[1];
    return { paths, readsIn, readerOf };
  });
}

const codeOf = readersOf(codePathsOf, readsInCode);
const dataOf = readersOf(
  (project) => [undefined, ...project.modules()].flatMap((layer) => project.hiera.dataFiles(layer)),
  readsInData,
);

/** The index finds the answer, and the caller rests only on what each file has to say of this key. */
function searchFor(name: string, readersIn: (project: Project) => Readers): (project: Project, key: string) => boolean {
  const query = new FileQuery({
    name,
    about: (key, project) => (_text, path) => {
      const { names, patterns } = readersIn(project).readsIn(path);
      return names.has(key) || patterns.some((pattern) => fits(pattern, key));
    },
  });
  return (project, key) => {
    const { paths, readerOf } = readersIn(project);
    const all = paths();
    const reader = project.inputs.track(() => readerOf(key)).value;
    if (reader === undefined) query.restOn(project, key, all, new Map());
    else query.restOn(project, key, [reader], new Map([[reader, true]]));
    return reader !== undefined;
  };
}

const isReadByCode = searchFor('code reads key', codeOf);
const isReadByData = searchFor('data reads key', dataOf);

export const mayLookUp = defineProjectQuery(
  'may look up',
  (project, key) => isReadByCode(project, key) || isReadByData(project, key),
);

const HAS_OPAQUE_LOOKUP = new FileQuery({
  name: 'has opaque lookup',
  about: (_subject, project) => (_text, path) => codeOf(project).readsIn(path).isOpaque,
});

/** It needs no key. */
export const hasOpaqueLookup = defineProjectQuery(
  'any opaque lookup',
  (project) => HAS_OPAQUE_LOOKUP.find(project, '', codeOf(project).paths(), 1).length > 0,
);

import { type Analysis, type Node, perObject, type Project } from '@pplint/linter/api';
import { walk } from '@pplint/linter/api';

/** What may ask Hiera for a key, other than a class's parameters. */
export interface KeyReaders {
  /** Some code or data names the key, or builds a name that could be it. */
  mayRead(key: string): boolean;
  /** Some lookup takes its key from a variable, so that it could be any. */
  readonly hasOpaqueLookup: boolean;
}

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

function findReaders(analysis: Analysis): KeyReaders {
  const { project } = analysis;
  const names = new Set<string>();
  const patterns = new Set<string | undefined>();
  let hasOpaqueLookup = false;
  for (const path of codePathsOf(project)) {
    const text = project.text(path)?.text ?? '';
    const isPuppet = /\.e?pp$/.test(path);
    if (!isPuppet && !/lookup|hiera/i.test(text)) continue;
    for (const match of text.matchAll(NAMED)) names.add(match[1] ?? match[2]!);
    if (!isPuppet) {
      for (const [, built] of text.matchAll(RUBY_BUILT_KEY))
        patterns.add(patternOf([built!.replace(/#\{[^}]*\}/g, '*')]));
    }
    const file = isPuppet && MAY_BUILD_KEY.test(text) ? project.source(path) : undefined;
    let takesVariable = false;
    for (const { kind, name, computed, node } of file ? analysis.references(file) : []) {
      if (kind !== 'hieraKey') continue;
      if (!computed) names.add(name);
      else if (patternOfString(node)) patterns.add(patternOfString(node));
      else takesVariable = true;
    }
    if (!takesVariable) continue;
    hasOpaqueLookup = true;
    // The variable is most likely built nearby.
    walk(
      file!.tree,
      (node) =>
        node.type === 'InterpolatedString' &&
        patternOfString(node)?.includes('::') &&
        patterns.add(patternOfString(node)),
    );
  }
  for (const path of [undefined, ...project.modules()].flatMap((layer) => project.hiera.dataFiles(layer))) {
    const file = project.text(path);
    if (!file || !MAY_INTERPOLATE_KEY.test(file.text)) continue;
    for (const { part } of project.hiera.interpolations(file)) if (part && 'root' in part) names.add(part.root);
  }
  const built = [...patterns].filter((pattern) => pattern !== undefined);
  return { hasOpaqueLookup, mayRead: (key) => names.has(key) || built.some((pattern) => fits(pattern, key)) };
}

const lazyReaders = perObject((analysis: Analysis) => analysis.project.inputs.lazy(() => findReaders(analysis)));

/** It reads all the code of the project, so ask only about a key that is already suspect. */
export function keyReadersOf(analysis: Analysis): KeyReaders {
  return lazyReaders(analysis)();
}

import { didYouMean, literalText } from '@pplint/analysis';
import { type Expression, forEachChild, type Node } from '@pplint/grammar';
import { normalName, perObject } from '@pplint/grammar/common';
import type { Module, Project, SourceFile } from '@pplint/project';
import { fitsParts, withoutEndSlash } from './declare/table.ts';
import type { Evaluation } from './evaluation.ts';

type Parts = readonly unknown[];

/** The texts in some code that could become titles. */
interface Texts {
  readonly literals: Set<string>;
  /** Interpolated strings, each with the resource type if it stands as a title. */
  readonly patterns: { readonly type: string | undefined; readonly parts: Parts }[];
  /** The literal titles of declarations and references. */
  readonly titles: (readonly [type: string, title: string])[];
}

/** A pattern with less fixed text than this fits too much to be taken for any one title. */
const TELLING_LENGTH = 4;

const fixedLength = (parts: Parts): number =>
  parts.reduce<number>((sum, part) => sum + (typeof part === 'string' ? part.length : 0), 0);

/** `"/etc/${name}"` fits too many titles to count, unless what it leaves open is short, or is itself written somewhere. */
export function mayBuild(parts: Parts, title: string, literals?: Pick<ReadonlySet<string>, 'has'>): boolean {
  const length = fixedLength(parts);
  if (length < TELLING_LENGTH || !fitsParts(parts, title)) return false;
  if (typeof parts.at(-1) === 'string' || length >= 0.75 * title.length) return true;
  const last = parts.findLast((part) => typeof part === 'string') as string;
  return literals?.has(title.slice(title.lastIndexOf(last) + last.length)) === true;
}

/** The title that differs by a slip, or by a short ending. */
export function nearMiss(title: string, titles: readonly string[]): string | undefined {
  const isLonger = (a: string, b: string): boolean =>
    a !== b && a.startsWith(b) && a.length - b.length <= Math.min(b.length, 4);
  return didYouMean(title, titles) ?? titles.find((other) => isLonger(title, other) || isLonger(other, title));
}

const textsOf = perObject((file: SourceFile): Texts => {
  const texts: Texts = { literals: new Set(), patterns: [], titles: [] };
  const { literals, patterns, titles } = texts;
  const addTitle = (typeName: string, node: Expression): void => {
    const title = literalText(node);
    if (title !== undefined) titles.push([typeName, title]);
  };
  let type: string | undefined;
  const visit = (node: Node): void => {
    if (node.type === 'String' || node.type === 'Name') literals.add(withoutEndSlash(node.value));
    else if (node.type === 'InterpolatedString') {
      const parts = node.parts.map((part) => part.type === 'Text' && part.value);
      if (fixedLength(parts) >= TELLING_LENGTH) patterns.push({ type, parts });
    } else if (node.type === 'Resource') {
      for (const { title, attributes } of node.bodies) {
        const name = node.resourceType.type === 'Name' ? normalName(node.resourceType.value) : '';
        type = name.includes('::') ? undefined : name;
        addTitle(name, title);
        visit(title);
        type = undefined;
        for (const { value } of attributes) visit(value);
      }
    } else if (node.type !== 'Access' || node.target.type !== 'TypeName' || node.target.value === 'Enum') {
      forEachChild(node, visit);
    } else {
      for (const key of node.keys) addTitle(normalName(node.target.value), key);
    }
  };
  visit(file.tree);
  return texts;
});

function mentions({ literals, patterns }: Texts, type: string, title: string): boolean {
  return (
    literals.has(title) || patterns.some((it) => (it.type ?? type) === type && mayBuild(it.parts, title, literals))
  );
}

function wordsOf(data: string): Texts {
  const words = Array.from(data.matchAll(/[^\s'",[\]{}]+/g), ([word]) => withoutEndSlash(word.replace(/:$/, '')));
  return { literals: new Set(words), patterns: [], titles: [] };
}

function joined(all: readonly Texts[]): Texts {
  const literals = new Set<string>();
  for (const texts of all) for (const literal of texts.literals) literals.add(literal);
  return { literals, patterns: all.flatMap((texts) => texts.patterns), titles: all.flatMap((texts) => texts.titles) };
}

/** Where titles are written, other than in references. It judges references that an incomplete catalog leaves open. */
export class Mentions {
  readonly #project: Project;
  readonly #inFile: (path: string) => Texts;
  readonly #inModule: (module: Module) => Texts;
  readonly #inProject: () => Texts;
  readonly #allPaths: () => readonly string[];
  readonly #isAnywhere: (typeAndTitle: string) => boolean;

  constructor(project: Project) {
    const { inputs } = project;
    this.#project = project;
    this.#inFile = inputs.memo((path: string) => {
      const file = path.endsWith('.pp') ? project.source(path) : undefined;
      return file ? textsOf(file) : wordsOf(project.text(path)?.text ?? '');
    });
    this.#allPaths = inputs.lazy(() => [undefined, ...project.modules()].flatMap((module) => this.#pathsOf(module)));
    this.#inModule = inputs.memo((module: Module) => joined(this.#pathsOf(module).map(this.#inFile)));
    this.#inProject = inputs.lazy(() => joined(this.#allPaths().map(this.#inFile)));
    this.#isAnywhere = inputs.memo((key: string) => {
      const [, type = '', title = ''] = /^(\S*) ([^]*)/.exec(key)!;
      // The answer rests on the files that bear it out, so an edit to any other need not redo the catalogs that asked.
      const witnesses = inputs
        .track(() => this.#findWitnesses(type, title))
        .value.filter((path) => this.#isInSight(path));
      return mentions(joined(witnesses.map(this.#inFile)), type, title) || mentions(this.#inProject(), type, title);
    });
  }

  /** The manifests and data of a module, or of the environment itself. */
  #pathsOf(module: Module | undefined): string[] {
    const project = this.#project;
    const manifests = module ? project.manifestsOf(module) : project.mainManifests();
    return [...manifests, ...project.hiera.sources(module).map(({ path }) => path)];
  }

  #isInSight(path: string): boolean {
    const owner = this.#project.moduleOf(path);
    return this.#pathsOf(owner && this.#project.module(owner.name)).includes(path);
  }

  /** Searching the text first spares parsing most files. */
  #findWitnesses(type: string, title: string): string[] {
    const holding = (text: string): string[] =>
      this.#allPaths().filter((path) => this.#project.text(path)?.text.includes(text));
    const withLiteral = (text: string): string[] => {
      const path = holding(text).find((candidate) => this.#inFile(candidate).literals.has(text));
      return path === undefined ? [] : [path];
    };
    let witnesses = withLiteral(title);
    if (witnesses.length > 0) return witnesses;
    const literals = { has: (ending: string) => (witnesses = withLiteral(ending)).length > 0 };
    const builds = (path: string): boolean =>
      this.#inFile(path).patterns.some((it) => (it.type ?? type) === type && mayBuild(it.parts, title, literals));
    const builder = holding(title.slice(0, 2 * TELLING_LENGTH)).find(builds) ?? this.#allPaths().find(builds);
    return builder === undefined ? [] : [builder, ...witnesses];
  }

  /** Some code has a title that this one may be a misspelling of, and none repeats this one. */
  hasNearMiss(type: string, title: string): boolean {
    const titles = this.#inProject().titles.flatMap(([other, text]) => (other === type ? text : []));
    return titles.filter((other) => other === title).length < 2 && nearMiss(title, titles) !== undefined;
  }

  /** Nothing in sight has the title, or could build it. The nearest code is searched first, since that usually ends it. */
  isStray(run: Evaluation, type: string, written: string): boolean {
    const title = withoutEndSlash(written);
    for (const file of run.manifests) if (mentions(textsOf(file), type, title)) return false;
    const module = run.project.moduleOf(run.start.entryPoint.path);
    if (module && mentions(this.#inModule(module), type, title)) return false;
    return !this.#isAnywhere(`${type} ${title}`);
  }
}

import { perObject } from '@pplint/grammar/common';
import { defineFileTest, type FileTest, type Module, type Project, type SourceFile } from '@pplint/project';
import { withoutEndSlash } from './declare/table.ts';
import type { Evaluation } from './evaluation.ts';
import { builds, isSlip, TELLING_LENGTH, textsOf, wordsOf } from './titles.ts';

/** How many files that look likely are tried before all are. */
const LIKELY_FILES = 8;

const ANY_ENDING = { has: () => true };

const HAS_LITERAL = defineFileTest('has literal', (literal) => {
  const mayBeEscaped = /[\\'"$\n\t]/.test(literal);
  return (text, path, source) => {
    if (!mayBeEscaped && !text.includes(literal)) return false;
    return path.endsWith('.pp') ? textsOf(source(path)!).literals.has(literal) : wordsOf(text).includes(literal);
  };
});

const subjectOf = (type: string, title: string): string => `${type} ${title}`;

function partsOf(subject: string): [type: string, title: string] {
  const at = subject.indexOf(' ');
  return [subject.slice(0, at), subject.slice(at + 1)];
}

/** A test of manifests. Only those whose text holds what `clue` gives are parsed. */
function defineTitleTest(
  name: string,
  passes: (file: SourceFile, type: string, title: string) => boolean,
  clue: (title: string) => string = () => '',
): FileTest {
  return defineFileTest(name, (subject) => {
    const [type, title] = partsOf(subject);
    const needle = clue(title);
    return (text, path, source) => text.includes(needle) && path.endsWith('.pp') && passes(source(path)!, type, title);
  });
}

const titlesIn = (file: SourceFile, type: string): string[] =>
  textsOf(file)
    .titles.filter(([other]) => other === type)
    .map(([, title]) => title);

const fitsPattern = (file: SourceFile, type: string, title: string): boolean =>
  builds(textsOf(file), type, title, ANY_ENDING);

const LIKELY_BUILDS = defineTitleTest('likely builds', fitsPattern, (title) => title.slice(0, 2 * TELLING_LENGTH));
const MAY_BUILD = defineTitleTest('may build', fitsPattern);
const HAS_TITLE = defineTitleTest('has title', (file, type, title) => titlesIn(file, type).includes(title));
const HAS_SLIP = defineTitleTest('has slip', (file, type, title) =>
  titlesIn(file, type).some((other) => isSlip(title, other)),
);

/** Where titles are written, other than in references. It judges references that an incomplete catalog leaves open. */
export class Mentions {
  readonly #project: Project;
  /** The manifests and data of a module, or of the environment itself. */
  readonly #pathsOf: (module: Module | undefined) => readonly string[];
  readonly #allPaths: () => readonly string[];
  readonly #isMentionedIn: (paths: readonly string[]) => (subject: string) => boolean;
  readonly #hasSlip: (subject: string) => boolean;

  constructor(project: Project) {
    const { inputs } = project;
    this.#project = project;
    this.#pathsOf = inputs.memo((module: Module | undefined) => [
      ...(module ? project.manifestsOf(module) : project.mainManifests()),
      ...project.hiera.sources(module).map(({ path }) => path),
    ]);
    this.#allPaths = inputs.lazy(() => [undefined, ...project.modules()].flatMap(this.#pathsOf));
    this.#isMentionedIn = perObject((paths: readonly string[]) =>
      inputs.memo((subject: string) => this.#search(paths, subject)),
    );
    this.#hasSlip = inputs.memo((subject: string) => {
      const [type, title] = partsOf(subject);
      const holders = project.searches.find(HAS_TITLE, subject, this.#allPaths(), 2);
      const uses = holders.flatMap((path) => titlesIn(project.source(path)!, type)).filter((other) => other === title);
      return uses.length < 2 && project.searches.find(HAS_SLIP, subject, this.#allPaths(), 1).length > 0;
    });
  }

  /** Some code has a title that this one may be a misspelling of, and none repeats this one. */
  hasSlip(run: Evaluation, type: string, title: string): boolean {
    const subject = subjectOf(type, title);
    return run.remember(`slip ${subject}`, () => this.#hasSlip(subject));
  }

  /** Nothing in sight has the title, or could build it. The nearest code is searched first, since that usually ends it. */
  isStray(run: Evaluation, type: string, written: string): boolean {
    const title = withoutEndSlash(written);
    for (const file of run.manifests) {
      const texts = textsOf(file);
      if (texts.literals.has(title) || builds(texts, type, title, texts.literals)) return false;
    }
    const module = run.project.moduleOf(run.start.entryPoint.path);
    const subject = subjectOf(type, title);
    const isIn = (place: string, paths: () => readonly string[]): boolean =>
      run.remember(`mentioned in ${place} ${subject}`, () => this.#isMentionedIn(paths())(subject));
    return !(module && isIn(module.directory, () => this.#pathsOf(module))) && !isIn('all', this.#allPaths);
  }

  #search(paths: readonly string[], subject: string): boolean {
    const [type, title] = partsOf(subject);
    const project = this.#project;
    const literals = { has: (text: string) => project.searches.find(HAS_LITERAL, text, paths, 1).length > 0 };
    const isBuilt = (test: FileTest, limit?: number): boolean =>
      project.searches
        .find(test, subject, paths, limit)
        .some((path) => builds(textsOf(project.source(path)!), type, title, literals));
    return literals.has(title) || isBuilt(LIKELY_BUILDS, LIKELY_FILES) || isBuilt(MAY_BUILD);
  }
}

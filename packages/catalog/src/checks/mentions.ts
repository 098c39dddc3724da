import { perObject } from '@pplint/base/collections';
import { defineProjectQuery, FileQuery, type Module, type Project, type SourceFile } from '@pplint/project';
import type { Universe } from '../universe.ts';
import { withoutEndSlash } from '../world/table.ts';
import { manifestsOf, type World } from '../world/world.ts';
import {
  builds,
  cluesToSlip,
  isSlip,
  mayBeEscaped,
  mentions,
  TELLING_LENGTH,
  textsOf,
  TitleIndex,
  wordsOf,
} from './titles.ts';

/** How many files that look likely are tried before all are. */
const LIKELY_FILES = 8;

const MANY_TITLES = 12;

const titleIndexOf = perObject((_universe: Universe) => new TitleIndex());

const ANY_ENDING = { has: () => true };

const HAS_LITERAL = new FileQuery({
  name: 'has literal',
  about(literal, { source }) {
    const needle = mayBeEscaped(literal) ? '' : literal;
    return (text, path) => {
      if (!text.includes(needle)) return false;
      return path.endsWith('.pp') ? textsOf(source(path)!).literals.has(literal) : wordsOf(text).includes(literal);
    };
  },
});

const subjectOf = (type: string, title: string): string => `${type} ${title}`;

function partsOf(subject: string): [type: string, title: string] {
  const at = subject.indexOf(' ');
  return [subject.slice(0, at), subject.slice(at + 1)];
}

/** A test of manifests. Only those whose text holds one of the `clues` are parsed. */
function defineTitleTest(
  name: string,
  passes: (file: SourceFile, type: string, title: string) => boolean,
  clues: (title: string) => readonly string[] = () => [''],
): FileQuery {
  return new FileQuery({
    name,
    about(subject, { source }) {
      const [type, title] = partsOf(subject);
      const needles = clues(title);
      return (text, path) =>
        path.endsWith('.pp') && needles.some((it) => text.includes(it)) && passes(source(path)!, type, title);
    },
  });
}

const titlesIn = (file: SourceFile, type: string): readonly string[] => textsOf(file).titles.get(type) ?? [];

const fitsPattern = (file: SourceFile, type: string, title: string): boolean =>
  builds(textsOf(file), type, title, ANY_ENDING);

const LIKELY_BUILDS = defineTitleTest('likely builds', fitsPattern, (title) => [title.slice(0, 2 * TELLING_LENGTH)]);
const MAY_BUILD = defineTitleTest('may build', fitsPattern);
const MENTIONS = defineTitleTest('mentions', (file, type, title) => mentions(textsOf(file), type, title));
const HAS_TITLE = defineTitleTest(
  'has title',
  (file, type, title) => titlesIn(file, type).includes(title),
  cluesToSlip,
);
const HAS_SLIP = defineTitleTest(
  'has slip',
  (file, type, title) => titlesIn(file, type).some((other) => isSlip(title, other)),
  cluesToSlip,
);

const pathsOf = perObject((project: Project) => {
  const { inputs } = project;
  /** The manifests and data of a module, or of the environment itself. */
  const inModule = inputs.memo((module: Module | undefined) => [
    ...(module ? project.manifestsOf(module) : project.mainManifests()),
    ...project.hiera.sources(module).map(({ path }) => path),
  ]);
  const all = inputs.lazy(() => [undefined, ...project.modules()].flatMap(inModule));
  return { inModule, all, data: inputs.lazy(() => all().filter((path) => !path.endsWith('.pp'))) };
});

function isMentionedAmong(project: Project, paths: readonly string[], subject: string): boolean {
  const [type, title] = partsOf(subject);
  const literals = { has: (text: string) => HAS_LITERAL.find(project, text, paths, 1).length > 0 };
  const isBuilt = (test: FileQuery, limit?: number): boolean =>
    test
      .find(project, subject, paths, limit)
      .some((path) => builds(textsOf(project.source(path)!), type, title, literals));
  return literals.has(title) || isBuilt(LIKELY_BUILDS, LIKELY_FILES) || isBuilt(MAY_BUILD);
}

function hasSlip(project: Project, type: string, title: string): boolean {
  const subject = subjectOf(type, title);
  const paths = pathsOf(project).all();
  if (HAS_SLIP.find(project, subject, paths, 1).length === 0) return false;
  const holders = HAS_TITLE.find(project, subject, paths, 2);
  return holders.flatMap((path) => titlesIn(project.source(path)!, type)).filter((other) => other === title).length < 2;
}

const indexed = new WeakSet<World>();

/** A shortcut only: what it finds, the search of all files would find too. */
function isMentionedNearby(world: World, type: string, title: string): boolean {
  const { project } = world;
  const index = titleIndexOf(world.universe);
  let file = index.find(type, title);
  if (!file && !indexed.has(world)) {
    indexed.add(world);
    for (const each of manifestsOf(world)) if (each.dialect === 'manifest') index.add(each);
    file = index.find(type, title);
  }
  // With so many to search for, it is quicker to read all files once.
  if (!file && ++index.misses === MANY_TITLES) {
    project.inputs.track(() => {
      for (const path of pathsOf(project).all()) if (path.endsWith('.pp')) index.add(project.source(path));
    });
    file = index.find(type, title);
  }
  // The answer rests on that file, which this catalog may not have read.
  if (file) MENTIONS.restOn(project, subjectOf(type, title), [file.path], new Map([[file.path, true]]));
  return file !== undefined;
}

/** What is quickest to rule out comes first. The world tells where to look first. */
const askIsStray = defineProjectQuery('stray title', (project, key, world?: World) => {
  const [type, written, mustBeSlip] = JSON.parse(key) as [string, string, boolean];
  const title = withoutEndSlash(written);
  if (world && isMentionedNearby(world, type, title)) return false;
  if (mustBeSlip && !hasSlip(project, type, written)) return false;
  const subject = subjectOf(type, title);
  const module = world && project.moduleOf(world.start.entryPoint.path);
  if (module && isMentionedAmong(project, pathsOf(project).inModule(module), subject)) return false;
  return !isMentionedAmong(project, pathsOf(project).all(), subject);
});

/**
 * Judges a reference that an incomplete catalog leaves open: nothing in sight has the title, or could build it. With
 * `mustBeSlip`, some code also has a title that this one may be a misspelling of, and none repeats this one.
 */
export const isStray = (world: World, type: string, title: string, mustBeSlip: boolean): boolean =>
  askIsStray(world.project, JSON.stringify([type, title, mustBeSlip]), world);

const askIsInModule = defineProjectQuery('title in module', (project, key) => {
  const [name, subject] = partsOf(key);
  return isMentionedAmong(project, pathsOf(project).inModule(project.module(name)), subject);
});

/** Whether the module's code or data has the title, or could build it. */
export function isMentionedIn(project: Project, module: string, type: string, title: string): boolean {
  const spellings = type === 'class' ? [title, `::${title}`] : [title];
  return spellings.some((it) => askIsInModule(project, `${module} ${subjectOf(type, it)}`));
}

export const isInData = defineProjectQuery(
  'title in data',
  (project, title) => HAS_LITERAL.find(project, title, pathsOf(project).data(), 1).length > 0,
);

/** What more files than this refer to surely exists, or the site would not work at all. */
const FEW_FILES = 2;

const askIsOwnOrRare = defineProjectQuery('own or rare title', (project, subject) => {
  const [, title] = partsOf(subject);
  const paths = HAS_TITLE.find(project, subject, pathsOf(project).all());
  return paths.length <= FEW_FILES || paths.some((path) => textsOf(project.source(path)!).literals.has(title));
});

/** Whether a title is hardly that of a module which is not installed: the site declares it itself, or seldom names it. */
export const isOwnOrRare = (project: Project, type: string, title: string): boolean =>
  askIsOwnOrRare(project, subjectOf(type, title));

import { groupBy } from '@pplint/base/collections';
import {
  type BlindSpot,
  type GitIgnore,
  type Host,
  isInside,
  joinPath,
  type Obstacle,
  parentOf,
  relativePath,
  type Results,
  unreadBlindSpot,
} from '@pplint/project';
import type { Failure } from './finding.ts';
import type { Session } from './session.ts';
import { isCandidate, walkDirectory, whyOutside } from './walk-directory.ts';

export interface FoundFiles {
  readonly files: readonly string[];
  readonly bySession: ReadonlyMap<Session, readonly string[]>;
  /** Those of `files` that Puppet never reads, such as examples, and that the user did not name. */
  readonly aside: ReadonlySet<string>;
  readonly failures: readonly Failure[];
  /** What the walk met and did not follow, and named files that no rule reads. */
  readonly blindSpots: readonly BlindSpot[];
}

interface Search {
  readonly host: Host;
  readonly cwd: string;
  readonly gitIgnore: GitIgnore;
  readonly sessionOf: (path: string) => Promise<Session>;
  /** Whether the file has the same session as the directory above it. */
  readonly isInSession: (file: string, directory: string, session: Session) => boolean;
  readonly cacheOf?: ((session: Session) => Results) | undefined;
  readonly forceExclude: boolean | undefined;
}

/** What a path gives. */
interface Finds {
  readonly session: Session;
  readonly taken: readonly string[];
  readonly aside: readonly string[];
  readonly obstacles: readonly Obstacle[];
}

const isSetAside = (path: string, { project }: Session): boolean => project.purposeOf(path) !== 'code';

/** The data that a level reads under a name which a walk passes over, such as `common.conf`. */
function oddDataBelow(directory: string, { project }: Session, { host, gitIgnore }: Search): string[] {
  const modules = project.modules().filter((module) => !project.isThirdParty(module.directory));
  const sources = [undefined, ...modules].flatMap((layer) => project.hiera.sources(layer));
  const paths = sources.flatMap(({ path }) => (!isCandidate(path) && isInside(directory, path) ? path : []));
  return [...new Set(paths)].filter(
    (path) => !gitIgnore.ignoresBelow(directory, path, 'file') && !whyOutside(host, path),
  );
}

async function* findsBelow(directory: string, search: Search): AsyncGenerator<Finds> {
  const { host, gitIgnore, sessionOf, isInSession, cacheOf, forceExclude } = search;
  const session = await sessionOf(directory);
  const sample = joinPath(directory, 'init.pp');
  // A pattern for the files at the top says nothing of the folder that the settings are for.
  const isExcludedAtTop =
    isInside(directory, session.configuration.directory) && session.configuration.isExcluded(sample);
  const takesAll =
    !forceExclude &&
    ((!session.isOwn(sample) && !isExcludedAtTop) ||
      gitIgnore.ignoresBelow(session.project.root, directory, 'directory'));
  const isTaken = (file: string, owner: Session): boolean => owner.wants(file) && (takesAll || owner.isOwn(file));
  const isNamedAside = !forceExclude && isSetAside(sample, session);
  const isAside = (file: string, owner: Session): boolean =>
    !isNamedAside && (isSetAside(file, owner) || (owner !== session && isSetAside(file, session)));
  const isMissed = ({ path }: Obstacle): boolean => {
    if (path === directory || isCandidate(path)) return path === directory || isTaken(path, session);
    // A module that is linked in is third-party, and its folder says whether the link is the user's.
    const isExcluded = session.configuration.isExcluded(joinPath(path, 'init.pp'));
    return !isExcluded && isTaken(joinPath(parentOf(path), 'init.pp'), session);
  };
  const walk = (): Omit<Finds, 'session'> & { elsewhere: string[] } => {
    const { files, obstacles } = walkDirectory(directory, host, gitIgnore);
    const groups = groupBy([...files, ...oddDataBelow(directory, session, search)].sort(), (file) =>
      isInSession(file, directory, session),
    );
    const taken = groups.get(true)?.filter((file) => isTaken(file, session)) ?? [];
    return {
      taken,
      aside: taken.filter((file) => isAside(file, session)),
      obstacles: obstacles.filter(isMissed),
      elsewhere: groups.get(false) ?? [],
    };
  };

  const key = `walk ${takesAll} ${isNamedAside} ${directory}`;
  const { elsewhere, ...own } = cacheOf ? cacheOf(session).get(key, walk) : walk();
  yield { session, ...own };
  for (const siblings of groupBy(elsewhere, parentOf).values()) {
    const owner = await sessionOf(siblings[0]!);
    const taken = siblings.filter((file) => isTaken(file, owner));
    yield { session: owner, taken, aside: taken.filter((file) => isAside(file, owner)), obstacles: [] };
  }
}

/** A hook is handed every changed path, so there a named file counts as found by a walk. */
async function findsOfFile(path: string, session: Session, search: Search): Promise<Finds> {
  const { host, cwd, sessionOf, forceExclude } = search;
  const nothing = { session, taken: [], aside: [], obstacles: [] };
  if (!forceExclude) return { ...nothing, taken: [path] };
  if (!session.isOwn(path)) return nothing;
  const outside = whyOutside(host, path);
  if (outside) return { ...nothing, obstacles: [outside] };
  const isNested = session.project.root !== cwd && isInside(cwd, session.project.root);
  const isAside = isSetAside(path, session) || (isNested && isSetAside(path, await sessionOf(cwd)));
  return { ...nothing, taken: [path], aside: isAside ? [path] : [] };
}

/** A named file is always taken. A directory gives the user's own files, or all if it is not the user's own itself. */
export async function findFiles(paths: readonly string[], search: Search): Promise<FoundFiles> {
  const { host, cwd } = search;
  const found = new Map<string, Session>();
  const aside = new Set<string>();
  const inEarnest = new Set<string>();
  const failures: Failure[] = [];
  const blindSpots: BlindSpot[] = [];
  const sessions = new Map<string, Session>();

  function add({ session, taken, ...finds }: Finds): void {
    const isAside = new Set(finds.aside);
    for (const file of taken) {
      found.set(file, session);
      (isAside.has(file) ? aside : inEarnest).add(file);
    }
    for (const obstacle of finds.obstacles) {
      if (obstacle.failure === 'unreadable') failures.push({ path: obstacle.path, message: obstacle.message });
      else blindSpots.push(unreadBlindSpot(session.project.root, obstacle));
    }
  }

  const walked: string[] = [];
  for (const path of paths) {
    const kind = host.kind(path);
    if (kind === 'file') {
      const session = sessions.get(parentOf(path)) ?? (await search.sessionOf(path));
      sessions.set(parentOf(path), session);
      add(await findsOfFile(path, session, search));
      if (!search.forceExclude && session.isForeign(path)) blindSpots.push(foreignFile(relativePath(cwd, path)));
    } else if (kind === 'directory') {
      for await (const finds of findsBelow(path, search)) add(finds);
      walked.push(path);
    } else {
      const reason = host.obstacles(parentOf(path)).find((each) => each.path === path) ?? host.read(path);
      const isOnlyNamed = search.forceExclude && typeof reason !== 'string' && reason.failure === 'dangling';
      if (isOnlyNamed) blindSpots.push(unreadBlindSpot(cwd, { path, ...reason }));
      else failures.push({ path, message: typeof reason === 'string' ? 'it cannot be read' : reason.message });
    }
  }
  if (found.size === 0) blindSpots.push(...walked.map((path) => nothingFound(relativePath(cwd, path))));

  for (const file of inEarnest) aside.delete(file);
  const files = [...found.keys()];
  return { files, bySession: groupBy(files, (path) => found.get(path)!), aside, failures, blindSpots };
}

const foreignFile = (subject: string): BlindSpot => ({
  kind: 'file',
  subject,
  message: `${subject} is not checked: it is no code, data or setting that Puppet or Bolt would load there`,
  help: 'see its folder and its ending; data needs a Hiera level that reads it, and a YAML plan the ending .yaml',
});

const nothingFound = (subject: string): BlindSpot => ({
  kind: 'file',
  subject,
  message: `no Puppet file was found in ${subject === '.' ? 'the working directory' : subject}`,
  help: 'name the folder with the code; hidden, ignored, excluded and third-party files are skipped',
});

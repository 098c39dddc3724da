import { groupBy } from '@pplint/grammar/common';
import { type BlindSpot, type GitIgnore, type Host, joinPath, parentOf } from '@pplint/project';
import type { Results } from './cache/results.ts';
import type { Failure } from './finding.ts';
import type { Session } from './session.ts';
import { walkDirectory } from './walk-directory.ts';

export interface FoundFiles {
  readonly files: readonly string[];
  readonly bySession: ReadonlyMap<Session, readonly string[]>;
  readonly failures: readonly Failure[];
  /** What the walk met and did not follow. */
  readonly blindSpots?: readonly BlindSpot[];
}

interface Search {
  readonly host: Host;
  readonly gitIgnore: GitIgnore;
  readonly sessionOf: (path: string) => Promise<Session>;
  /** Whether the file has the same session as the directory above it. */
  readonly isInSession: (file: string, directory: string, session: Session) => boolean;
  readonly cacheOf?: ((session: Session) => Results) | undefined;
  readonly forceExclude: boolean | undefined;
}

async function* filesBelow(directory: string, search: Search): AsyncGenerator<[readonly string[], Session]> {
  const { host, gitIgnore, sessionOf, isInSession, cacheOf, forceExclude } = search;
  const session = await sessionOf(directory);
  const takesAll =
    !forceExclude &&
    (!session.isOwn(joinPath(directory, 'init.pp')) ||
      gitIgnore.ignoresBelow(session.project.root, directory, 'directory'));
  const isTaken = (file: string, owner: Session): boolean => owner.wants(file) && (takesAll || owner.isOwn(file));
  const walk = (): { taken: string[]; elsewhere: string[] } => {
    const groups = groupBy(walkDirectory(directory, host, gitIgnore), (file) => isInSession(file, directory, session));
    return {
      taken: groups.get(true)?.filter((file) => isTaken(file, session)) ?? [],
      elsewhere: groups.get(false) ?? [],
    };
  };

  const { taken, elsewhere } = cacheOf ? cacheOf(session).get(`walk ${takesAll} ${directory}`, walk) : walk();
  yield [taken, session];
  for (const siblings of groupBy(elsewhere, parentOf).values()) {
    const owner = await sessionOf(siblings[0]!);
    yield [siblings.filter((file) => isTaken(file, owner)), owner];
  }
}

/** A named file is always taken. A directory gives the user's own files, or all if it is not the user's own itself. */
export async function findFiles(paths: readonly string[], search: Search): Promise<FoundFiles> {
  const { host, sessionOf, forceExclude } = search;
  const found = new Map<string, Session>();
  const failures: Failure[] = [];
  const sessions = new Map<string, Session>();

  for (const path of paths) {
    const kind = host.kind(path);
    if (kind === 'file') {
      const session = sessions.get(parentOf(path)) ?? (await sessionOf(path));
      sessions.set(parentOf(path), session);
      if (!forceExclude || session.isOwn(path)) found.set(path, session);
    } else if (kind === 'directory') {
      for await (const [files, session] of filesBelow(path, search)) for (const file of files) found.set(file, session);
    } else {
      const reason = host.read(path);
      failures.push({ path, message: typeof reason === 'string' ? 'it cannot be read' : reason.message });
    }
  }

  const files = [...found.keys()];
  return { files, bySession: groupBy(files, (path) => found.get(path)!), failures };
}

import { type GitIgnore, type Host, joinPath, parentOf } from '@pplint/project';
import type { Failure } from './finding.ts';
import type { Session } from './session.ts';

export interface FoundFiles {
  readonly files: readonly string[];
  readonly bySession: ReadonlyMap<Session, readonly string[]>;
  readonly failures: readonly Failure[];
}

interface Search {
  readonly host: Host;
  readonly gitIgnore: GitIgnore;
  readonly sessionOf: (path: string) => Promise<Session>;
  readonly forceExclude: boolean | undefined;
}

/** A named file is always taken. A directory gives the user's own files, or all if it is not the user's own itself. */
export async function findFiles(
  paths: readonly string[],
  { host, gitIgnore, sessionOf, forceExclude }: Search,
): Promise<FoundFiles> {
  const found = new Map<string, Session>();
  const failures: Failure[] = [];
  const sessions = new Map<string, Session>();
  const sessionFor = async (path: string): Promise<Session> => {
    const session = await sessionOf(path);
    sessions.set(parentOf(path), session);
    return session;
  };

  for (const path of paths) {
    const kind = host.kind(path);
    if (kind === 'file') {
      const session = sessions.get(parentOf(path)) ?? (await sessionFor(path));
      if (!forceExclude || session.isOwn(path)) found.set(path, session);
    } else if (kind === 'directory') {
      const { walkDirectory } = await import('./walk-directory.ts');
      const session = await sessionOf(path);
      const isForeign =
        !session.isOwn(joinPath(path, 'init.pp')) || gitIgnore.ignoresBelow(session.project.root, path, kind);
      for (const file of walkDirectory(path, host, gitIgnore)) {
        const owner = sessions.get(parentOf(file)) ?? (await sessionFor(file));
        if (owner.wants(file) && ((isForeign && !forceExclude) || owner.isOwn(file))) found.set(file, owner);
      }
    } else {
      const reason = host.read(path);
      failures.push({ path, message: typeof reason === 'string' ? 'it cannot be read' : reason.message });
    }
  }

  const bySession = new Map<Session, string[]>();
  for (const [path, session] of found) if (!bySession.get(session)?.push(path)) bySession.set(session, [path]);
  return { files: [...found.keys()], bySession, failures };
}

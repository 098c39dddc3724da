// Opens both revisions. A worker does the same, from the same plain data.
import { Comparison, Side, type Sides } from '@pplint/diff';
import type { Linter, Session } from '@pplint/linter';
import { diskHost, type Host, MemoryHost } from '@pplint/project';
import { factsFor } from '../catalog/given.ts';
import { hostOfCommit } from '../check/revisions.ts';
import type { Values } from '../command.ts';
import { Repository } from '../git/repository.ts';
import { givenPaths, openLinter } from '../open.ts';
import { type COMPARISON_OPTIONS, ignoring } from './options.ts';
import type { Revisions } from './revisions.ts';

export interface Setup {
  readonly values: Values<typeof COMPARISON_OPTIONS>;
  readonly revisions: Revisions;
  /** Texts that stand for files of the working tree, by path. */
  readonly unsaved: Readonly<Record<string, string>>;
}

export interface OpenRevisions {
  readonly linters: Sides<Linter>;
  readonly hosts: Sides<Host>;
  /** The files that differ, new and deleted ones too. */
  readonly changed: () => string[];
}

function differs({ base, head }: Sides<Host>, path: string): boolean {
  const [before, after] = [base, head].map((host) => [host.realPath(path), host.read(path)]);
  const isUnread = (before![1] as { failure?: string }).failure === 'too_large' || head.kind(path) === 'directory';
  return isUnread || JSON.stringify(before) !== JSON.stringify(after);
}

export function openRevisions({ values, revisions: { top, base, head }, unsaved }: Setup): OpenRevisions {
  const repository = new Repository(top);
  const kept = givenPaths(values);
  const onDisk = Object.keys(unsaved).length > 0 ? new MemoryHost(unsaved, diskHost) : diskHost;
  const hosts = {
    base: hostOfCommit(repository, base.id, kept),
    head: head ? hostOfCommit(repository, head.id, kept) : onDisk,
  };
  const linter = openLinter(values, {}, { host: hosts.head, isOffDisk: head !== undefined });
  const changed = (): string[] => {
    const listed = repository.differences(repository.treeOf(base.id), head && repository.treeOf(head.id));
    return [...new Set([...listed, ...Object.keys(unsaved)])].filter((path) => differs(hosts, path));
  };
  return { linters: { base: linter.over(hosts.base), head: linter }, hosts, changed };
}

export interface OpenSite {
  readonly sessions: Sides<Session>;
  readonly comparison: Comparison;
}

/** One environment of the repository. */
export async function openSite(
  { values }: Setup,
  linters: Sides<Linter>,
  directory: string,
  changed: readonly string[],
): Promise<OpenSite> {
  const head = await linters.head.session(directory);
  const base = await linters.base.session(head.project.root);
  const sideOf = ({ analysis, project }: Session): Side =>
    values.node === undefined || values.facts === undefined
      ? new Side(analysis)
      : new Side(analysis, ({ name }) => ({ factSet: factsFor(project, name, true) }));
  const options = { changed, showsContainers: values.containers, isIgnored: ignoring(values.ignore) };
  return { sessions: { base, head }, comparison: new Comparison({ base: sideOf(base), head: sideOf(head) }, options) };
}

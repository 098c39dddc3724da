// Opens both revisions. A worker does the same, from the same plain data.
import { isDeepStrictEqual } from 'node:util';
import { Comparison, onBoth, Side, type Sides } from '@pplint/diff';
import { type Linter, type Session, UserError } from '@pplint/linter';
import { diskHost, type Host, isInside, MemoryHost } from '@pplint/project';
import { factsFor } from '../catalog/given.ts';
import { type AtCommit, hostOfCommit } from '../check/revisions.ts';
import type { Values } from '../command.ts';
import { shown } from '../files.ts';
import { Repository } from '../git/repository.ts';
import { NOT_FETCHED } from '../git/tree-host.ts';
import { givenPaths, openLinter } from '../open.ts';
import { type COMPARISON_OPTIONS, ignoring } from './options.ts';
import type { Revisions } from './revisions.ts';

export interface Setup {
  readonly values: Values<typeof COMPARISON_OPTIONS>;
  readonly base: AtCommit;
  /** Undefined for the working tree. */
  readonly head: AtCommit | undefined;
  /** Texts that stand for files of the working tree, by path. */
  readonly unsaved: Readonly<Record<string, string>>;
}

export interface OpenRevisions {
  readonly setup: Setup;
  readonly linters: Sides<Linter>;
  readonly hosts: Sides<Host>;
  /** The files that differ, new and deleted ones too. */
  readonly changed: readonly string[];
}

export function reopen(setup: Setup, repository = new Repository(setup.base.top)): Omit<OpenRevisions, 'changed'> {
  const { values, base, head, unsaved } = setup;
  const onDisk = Object.keys(unsaved).length > 0 ? new MemoryHost(unsaved, diskHost) : diskHost;
  const hosts = { base: hostOfCommit(base, repository), head: head ? hostOfCommit(head, repository) : onDisk };
  const linter = openLinter(values, {}, { host: hosts.head, isOffDisk: head !== undefined });
  return { setup, linters: { base: linter.over(hosts.base), head: linter }, hosts };
}

function differs(hosts: Sides<Host>, path: string): boolean {
  const { base, head } = onBoth(hosts, (host) => host.read(path));
  if (base === NOT_FETCHED || head === NOT_FETCHED)
    throw new UserError(
      `this clone is partial, and lacks a version of ${shown(path)}; \`git diff\` of the same revisions fetches it`,
    );
  // Neither a submodule nor a file past the limit has a text to go by.
  const isUnread = hosts.head.kind(path) === 'directory' || (typeof base !== 'string' && base.failure === 'too_large');
  return isUnread || !isDeepStrictEqual(base, head) || hosts.base.realPath(path) !== hosts.head.realPath(path);
}

/** With the line ends that a commit would have. */
function asCommitted(repository: Repository, paths: readonly string[], unsaved: Setup['unsaved']): Setup['unsaved'] {
  const textOf = (path: string): unknown => unsaved[path] ?? diskHost.read(path);
  const withReturns = paths.filter((path) => String(textOf(path)).includes('\r\n'));
  const texts = repository
    .losingReturns(withReturns)
    .map((path) => [path, String(textOf(path)).replaceAll('\r\n', '\n')]);
  return { ...unsaved, ...Object.fromEntries(texts) };
}

export function openRevisions(
  values: Setup['values'],
  revisions: Revisions,
  unsaved: Setup['unsaved'] = {},
): OpenRevisions {
  const { top, base, head } = revisions;
  const repository = new Repository(top);
  const kept = givenPaths(values);
  const listed = repository.differences(repository.treeOf(base.id), head && repository.treeOf(head.id));
  const paths = [...new Set([...listed, ...Object.keys(unsaved).filter((path) => isInside(top, path))])];
  const setup = {
    values,
    base: { top, commit: base.id, kept, unlike: head?.id },
    head: head && { top, commit: head.id, kept, unlike: base.id },
    unsaved: head ? {} : asCommitted(repository, paths, unsaved),
  };
  const opened = reopen(setup, repository);
  return { ...opened, changed: paths.filter((path) => differs(opened.hosts, path)) };
}

export interface OpenSite {
  readonly sessions: Sides<Session>;
  readonly comparison: Comparison;
}

/** One environment of the repository. */
export async function openSite(
  { setup: { values }, linters, changed }: OpenRevisions,
  directory: string,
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

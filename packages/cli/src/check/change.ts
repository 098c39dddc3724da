// A change to one file can break a node through another, so a check of changed files looks at the whole site.
import {
  acceptedOf,
  type CheckResult,
  type Failure,
  faultKey,
  type Finding,
  findingsSince,
  type Linter,
  lostMainManifests,
  mergeFindings,
  type Session,
  standInsForLostFiles,
  SYNTAX_RULE,
  UserError,
  usesOfLostModules,
  withoutLineNumbers,
} from '@pplint/linter';
import { diskHost, type Host, isInside } from '@pplint/project';
import { cwd, shown, workTreeOf } from '../files.ts';
import { Repository } from '../git/repository.ts';
import { isError } from '../reporters/text.ts';
import { openRevision, type OpenRevision, type Parent, parentsOf } from './revisions.ts';

const CHECKED_FILE = /(\.(pp|epp|erb|ya?ml|eyaml|json)|(^|\/)(Puppetfile|environment\.conf|lib\/.+\.rb))$/;

export interface ChangeResult extends CheckResult {
  /** Those of the findings that the commit has no part in. They fail no run. */
  readonly older?: ReadonlySet<Finding>;
}

/** The commit that is being made. */
export interface Commit {
  readonly host: Host;
  readonly isOffDisk: boolean;
  /** Its files that the user wants checked, and that it does not delete. */
  readonly files: readonly string[];
  readonly parents: () => readonly Parent[];
}

export interface Checker {
  readonly linter: Linter;
  readonly check: (paths: readonly string[], other?: OpenRevision) => Promise<CheckResult>;
}

/** Undefined if a named file is no part of the commit, as under `pre-commit run --all-files`. */
export function stagedCommit(named: readonly string[]): Commit | undefined {
  const top = workTreeOf(cwd);
  if (!top) throw new UserError('--staged works only in a git repository');
  const repository = new Repository(top);
  const parents = repository.parents();
  const changed = new Set((parents.length > 0 ? parents : [new Map()]).flatMap((tree) => repository.stagedSince(tree)));
  if (!named.every((path) => changed.has(path))) return undefined;
  const host = repository.stagedHost(parents);
  const files =
    named.length > 0 ? named : [...changed].filter((path) => isInside(cwd, path) && CHECKED_FILE.test(path));
  return {
    host,
    isOffDisk: host !== diskHost,
    files: files.filter((path) => host.kind(path) === 'file'),
    parents: () => parentsOf(repository, parents),
  };
}

const failureKey = ({ path, message }: Failure): string => `${path} ${withoutLineNumbers(message)}`;

/** What a check of the site shows, and shows for none of the earlier revisions. */
interface News extends Pick<CheckResult, 'findings' | 'failures'> {
  /** The rest of its findings. */
  readonly older: readonly Finding[];
  /** Errors that only the comparison shows. */
  readonly lost: readonly Finding[];
}

const revisionOf = ({ findings, accepted }: CheckResult, { inputs }: Linter): Parameters<typeof findingsSince>[0] => ({
  findings: [...findings, ...accepted],
  host: inputs,
});

/** Those that may be news. A baseline accepts an error as it stood, and not that it reaches another node. */
const candidatesOf = ({ findings, accepted }: CheckResult): Finding[] => [...findings, ...accepted.filter(isError)];

/** Git is asked for the earlier revisions only if they matter. */
export async function newsOf(
  checked: CheckResult,
  roots: readonly string[],
  parents: () => readonly Parent[],
  { linter, check }: Checker,
): Promise<News> {
  let opened: readonly OpenRevision[] | undefined;
  const earlier = (): readonly OpenRevision[] =>
    (opened ??= parents().map(({ revision, host }) => ({ revision, linter: linter.over(host) })));
  const earlierLinters = (): Linter[] => earlier().map((each) => each.linter);
  const standIns = await standInsForLostFiles(checked, earlierLinters);
  const site =
    standIns.size > 0 ? await check(roots, openRevision({ standIns: Object.fromEntries(standIns) }, linter)) : checked;

  let findings = candidatesOf(site).filter(({ path }) => !standIns.has(path));
  let { failures } = site;
  const open = new Set(site.findings);
  const acceptedBefore = new Set<Finding>();
  for (const old of findings.length + failures.length > 0 ? earlier() : []) {
    const before = await check(roots, old);
    const news = findingsSince(revisionOf(before, old.linter), revisionOf(site, linter));
    const oldFailures = new Set(before.failures.map(failureKey));
    findings = findings.filter((finding) => news.has(finding));
    failures = failures.filter((failure) => !oldFailures.has(failureKey(failure)));
    for (const finding of acceptedOf(site.accepted.filter(isError), before.sessions, linter.inputs))
      acceptedBefore.add(finding);
  }
  // What the change itself adds to the baseline, its author has decided on.
  findings = findings.filter((finding) => open.has(finding) || acceptedBefore.has(finding));
  const fresh = new Set(findings);
  const older = site.findings.filter((finding) => !fresh.has(finding));
  const lost = [...(await usesOfLostModules(site, earlierLinters)), ...(await lostMainManifests(site, earlierLinters))];
  return { findings, failures, older, lost };
}

/** Shows what is new anywhere, and all that the commit's own files have. */
export async function checkCommit({ files, parents }: Commit, checker: Checker): Promise<ChangeResult> {
  const site = await checker.check([cwd]);
  const news = await newsOf(site, [cwd], parents, checker);
  const own = new Set<string | undefined>(files);
  const older = news.older.filter(({ path }) => own.has(path));
  // A file that cannot be read or parsed hides whatever the commit does to it.
  return {
    ...site,
    findings: mergeFindings([...older, ...news.findings], news.lost),
    older: new Set(older.filter(({ rule }) => rule !== SYNTAX_RULE)),
    failures: [...new Set([...news.failures, ...site.failures.filter(({ path }) => own.has(path))])],
  };
}

/** Their faults show in other files: data as a value that is missing, and settings as any error. */
function reachOf({ project }: Session, path: string): 'data' | 'site' | undefined {
  // Finding the hiera.yaml may take a search.
  const kind = /\.ya?ml$/.test(path) && path === project.hiera.config()?.path ? 'hieraConfig' : project.fileKind(path);
  if (kind === 'hieraConfig' || kind === 'puppetfile' || kind === 'environmentConf') return 'site';
  return kind === 'hieraData' ? 'data' : undefined;
}

const MISSING_VALUE = new Set(['missing_parameter', 'missing_hiera_key']);

/** The last commit, if git has one in which some of the files are otherwise. */
function revisionsBefore(files: readonly string[], notices: string[]): Parent[] {
  const top = workTreeOf(files[0]!);
  try {
    const repository = top === undefined ? undefined : new Repository(top);
    const parents = repository?.parents() ?? [];
    const isChanged = parents.some((tree) => files.some((path) => !repository!.isAsOnDisk(path, tree)));
    return isChanged ? parentsOf(repository!, parents) : [];
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    notices.push(`${shown(files[0]!)} is not compared with the last commit: ${error.message}`);
    return [];
  }
}

/**
 * Shows with the findings of the paths those elsewhere that a named file may have caused: the new ones if git can
 * tell, and else those of the kinds that it can cause. Only a hook asks this of code, since it takes longer.
 */
export async function checkNamed(paths: readonly string[], isHook: boolean, checker: Checker): Promise<CheckResult> {
  const { linter, check } = checker;
  const own = await check(paths);
  const reaches = new Map<string, ReturnType<typeof reachOf>>();
  const roots = new Set<string>();
  for (const path of paths) {
    if (linter.inputs.kind(path) !== 'file') continue;
    const session = await linter.session(path);
    const reach = reachOf(session, path);
    const counts = reach !== undefined || (isHook && session.wants(path));
    if (!counts || session.project.kind === 'loose' || !session.isOwn(path)) continue;
    reaches.set(path, reach);
    roots.add(session.project.root);
  }
  if (roots.size === 0) return own;

  const site = await check([...roots]);
  const checked = new Set(own.files);
  const told = new Set(own.findings.map(faultKey));
  const isElsewhere = (finding: Finding): boolean => !checked.has(finding.path) && !told.has(faultKey(finding));
  if (!candidatesOf(site).some(isElsewhere) && site.blindSpots.length === 0) return own;
  const notices = [...own.notices];
  const earlier = revisionsBefore([...reaches.keys()], notices);
  const kinds = new Set(reaches.values());
  const mayBeCaused = ({ rule, severity, related }: Finding): boolean =>
    related.some(({ path }) => reaches.has(path)) ||
    ((kinds.has('data') || kinds.has('site')) && MISSING_VALUE.has(rule)) ||
    (kinds.has('site') && severity === 'error');
  const { findings, lost } =
    earlier.length > 0
      ? await newsOf(site, [...roots], () => earlier, checker)
      : { findings: site.findings.filter(mayBeCaused), lost: [] };
  return {
    ...own,
    notices,
    sessions: site.sessions,
    findings: mergeFindings([...own.findings, ...findings.filter(isElsewhere)], lost),
  };
}

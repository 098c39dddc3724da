import { groupBy } from '@pplint/base/collections';
import { type Failure, type Finding, mayShowCatalogFaults, type Session, UserError } from '@pplint/linter';
import type { ProjectProblem } from '@pplint/project';
import { CatalogSurvey, SHARE_OF_FILES } from './catalog-survey.ts';
import { uniqueLocations } from './code.ts';
import { type Editor, mistakesOf } from './editor.ts';
import { type CatalogFindings, findingOfMistake, findingsOf } from './findings.ts';
import type { SurveyStep } from './survey-step.ts';

const failed = ({ path, message }: Failure): SurveyStep => ({
  kind: 'failure',
  message: path ? `${path}: ${message}` : message,
});

/** The files of each session's last survey. To find them again takes longer than to evaluate a node. */
const lastListed = new WeakMap<Session, ReadonlySet<string>>();

/** Checks all that takes too long to do while the user waits. It may be dropped after any step: finished work is kept. */
export async function* survey(editor: Editor): AsyncGenerator<SurveyStep> {
  const open = new Set(editor.openPaths);
  const work = new Map<Session, Set<string>>();
  const aside = new Set<string>();
  const mistakes: ProjectProblem[] = [];
  const add = (session: Session, paths: readonly string[]): void =>
    void work.set(session, new Set([...(work.get(session) ?? []), ...paths]));

  for (const path of open) {
    const { session, configurationError, ...opened } = await editor.open(path);
    mistakes.push(...(opened.mistakes ?? []));
    // Naming an installed file would move a fault that it shares with the user's code over to it.
    if (configurationError === undefined && session.wants(path) && session.isOwn(path)) add(session, [path]);
  }
  for (const [session, paths] of [...work].reverse()) {
    const listed = lastListed.get(session);
    if (listed) yield* new CatalogSurvey(session, new Set([...listed, ...paths]), open).afterEdit();
  }
  for (const folder of editor.folders.filter(({ checkClosedFiles }) => checkClosedFiles)) {
    try {
      const found = await editor.filesIn(folder);
      for (const [session, paths] of found.bySession) add(session, paths);
      for (const path of found.aside) aside.add(path);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      mistakes.push(...mistakesOf(error));
      if (mistakesOf(error).length === 0) yield { kind: 'failure', message: error.message };
    }
  }
  for (const [path, own] of groupBy(uniqueLocations(mistakes), (mistake) => mistake.path))
    yield { kind: 'closed', path, findings: own.map(findingOfMistake), isFinal: true };
  for (const [session, paths] of work) {
    const isSurveyed = work.size === 1 || mayShowCatalogFaults(session, [...paths]);
    yield* surveyProject(session, [...paths], open, aside, isSurveyed);
  }
}

function* surveyProject(
  session: Session,
  paths: readonly string[],
  open: ReadonlySet<string>,
  aside: ReadonlySet<string>,
  isSurveyed: boolean,
): Generator<SurveyStep> {
  const { notices, awaitsTrust, directory } = session.configuration;
  if (awaitsTrust) yield { kind: 'untrusted', directory };
  for (const message of notices) yield { kind: 'notice', message };
  // What Puppet refuses in `environment.conf` is a finding already.
  yield* session.project
    .problems()
    .filter(({ path }) => session.project.fileKind(path) !== 'environmentConf')
    .map(failed);
  const { failure } = session.baseline();
  if (failure) yield failed(failure);

  const listed = new Set(paths);
  if (isSurveyed) lastListed.set(session, listed);
  const textOf = (path: string): string => session.project.text(path)?.text ?? '';
  const ofClosed = (path: string, fromCatalogs?: CatalogFindings): Finding[] =>
    findingsOf({ session }, path, fromCatalogs, aside.has(path));

  for (const [index, path] of paths.entries()) {
    yield* session.fileOutcome(path).failures.map(failed);
    if (!open.has(path)) yield { kind: 'closed', path, findings: ofClosed(path), isFinal: false };
    yield { kind: 'progress', activity: 'Checking files', fraction: (index / paths.length) * SHARE_OF_FILES };
  }

  const catalogs = new CatalogSurvey(session, listed, open);
  const { findings: found, failures } = isSurveyed ? yield* catalogs.inFull() : { findings: [], failures: [] };
  yield* failures.map(failed);

  const byPath = groupBy(found, ({ path }) => path);
  for (const path of paths.filter((one) => !open.has(one))) {
    const findings = byPath.get(path);
    const fromCatalogs = findings && { text: textOf(path), findings };
    yield { kind: 'closed', path, findings: ofClosed(path, fromCatalogs), fromCatalogs, isFinal: true };
  }
}

import { type Failure, type Finding, type Session, UserError } from '@pplint/linter';
import type { Editor } from './editor.ts';
import { findingsOf } from './findings.ts';

export type SurveyStep =
  | { readonly kind: 'progress'; readonly activity: string; readonly fraction: number }
  /** All findings of a closed file. Unless `isFinal`, those from catalogs are yet to come. */
  | { readonly kind: 'closed'; readonly path: string; readonly findings: readonly Finding[]; readonly isFinal: boolean }
  /** Only those from catalogs, since the editor has the others already. Unless `isFinal`, they are just some of them. */
  | { readonly kind: 'open'; readonly path: string; readonly findings: readonly Finding[]; readonly isFinal: boolean }
  /** The `pplint.yaml` there has custom rules that wait for the user's trust. */
  | { readonly kind: 'untrusted'; readonly directory: string }
  | { readonly kind: 'notice' | 'failure'; readonly message: string };

const failed = ({ path, message }: Failure): SurveyStep => ({
  kind: 'failure',
  message: path ? `${path}: ${message}` : message,
});

/** Checks all that takes too long to do while the user waits. It may be dropped after any step: finished work is kept. */
export async function* survey(editor: Editor): AsyncGenerator<SurveyStep> {
  const open = new Set(editor.openPaths);
  const work = new Map<Session, Set<string>>();
  const add = (session: Session, paths: readonly string[]): void =>
    void work.set(session, new Set([...(work.get(session) ?? []), ...paths]));

  for (const path of open) {
    const { session, configurationError } = await editor.open(path);
    // Naming an installed file would move a fault that it shares with the user's code over to it.
    if (configurationError === undefined && session.wants(path) && session.isOwn(path)) add(session, [path]);
  }
  for (const folder of editor.folders.filter(({ checkClosedFiles }) => checkClosedFiles)) {
    try {
      for (const [session, paths] of await editor.filesIn(folder)) add(session, paths);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      yield { kind: 'failure', message: error.message };
    }
  }
  for (const [session, paths] of work) yield* surveyProject(session, [...paths], open);
}

function* surveyProject(session: Session, paths: readonly string[], open: ReadonlySet<string>): Generator<SurveyStep> {
  const { notices, awaitsTrust, directory } = session.configuration;
  if (awaitsTrust) yield { kind: 'untrusted', directory };
  for (const message of notices) yield { kind: 'notice', message };
  yield* session.project.problems().map(failed);
  const { failure } = session.baseline();
  if (failure) yield failed(failure);

  for (const [index, path] of paths.entries()) {
    yield* session.fileOutcome(path).failures.map(failed);
    if (!open.has(path)) yield { kind: 'closed', path, findings: findingsOf({ session }, path), isFinal: false };
    yield { kind: 'progress', activity: 'Checking files', fraction: index / paths.length / 2 };
  }

  const steps = session.checkCatalogs(paths);
  const announced = new Set<string>();
  let step = steps.next();
  for (; !step.done; step = steps.next()) {
    for (const finding of step.value.found ?? []) {
      const { path, start, rule } = finding;
      const isNews =
        open.has(path) && session.isOwn(path) && announced.size < announced.add(`${rule} ${start} ${path}`).size;
      if (isNews) yield { kind: 'open', path, findings: [finding], isFinal: false };
    }
    yield { kind: 'progress', activity: 'Evaluating catalogs', fraction: (1 + step.value.done / step.value.total) / 2 };
  }
  yield* step.value.failures.map(failed);

  const byPath = new Map<string, Finding[]>(paths.map((path) => [path, []]));
  for (const finding of step.value.findings) byPath.get(finding.path)?.push(finding);
  for (const path of paths.filter((one) => open.has(one)))
    yield { kind: 'open', path, findings: byPath.get(path)!, isFinal: true };
  for (const path of paths.filter((one) => !open.has(one))) {
    const fromCatalogs = { text: session.project.text(path)?.text ?? '', findings: byPath.get(path)! };
    yield { kind: 'closed', path, findings: findingsOf({ session }, path, fromCatalogs), isFinal: true };
  }
}

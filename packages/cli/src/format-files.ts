import { format, FormatError } from '@pplint/formatter';
import { dialectOf } from '@pplint/grammar';
import { FILES_FOR_A_THREAD, type Linter, redactedMessage, SharedList, type Tally } from '@pplint/linter';
import type { ExitCode } from './command.ts';
import { shown } from './files.ts';
import { openLinter } from './open.ts';
import { doJob, inSecondThread, mayUseSecondThread } from './second-thread.ts';
import { harmless } from './terminal.ts';
import { tuneFor } from './tuning.ts';

type Values = Parameters<typeof openLinter>[0];

/** Null for a binary file that is no code. */
type Result =
  { readonly before: string; readonly after: string } | { readonly refusal: string; readonly code: ExitCode } | null;

async function formatFile(linter: Linter, path: string): Promise<Result> {
  const name = harmless(shown(path));
  const session = await linter.session(path);
  const before = linter.inputs.read(path);
  if (typeof before !== 'string') {
    const { findings, failures, blindSpots } = session.fileOutcome(path);
    const code = failures.length > 0 ? 2 : findings.length > 0 ? 1 : 0;
    return code || blindSpots ? { refusal: `${name}: not formatted: ${before.message}`, code } : null;
  }
  const { indentWidth, lineWidth } = session.settingsFor(path);
  try {
    return { before, after: format(before, { indentWidth, lineWidth, dialect: dialectOf(path) }) };
  } catch (error) {
    if (!(error instanceof FormatError))
      return { refusal: `${name}: not formatted, because of a bug in pplint: ${String(error)}`, code: 2 };
    const place = error.position ? `${name}:${error.position.line}:${error.position.column}` : name;
    const { problem } = error;
    const why = problem && redactedMessage(session.analysis, session.project.text(path)!, problem, problem.message);
    return {
      refusal: `${place}: not formatted: ${harmless(why ?? error.message)}`,
      code: error.reason === 'syntax' ? 1 : 2,
    };
  }
}

/** Gives the results in order, and writes nothing. `values` are those that the linter was opened with. */
export async function* formatFiles(
  linter: Linter,
  paths: readonly string[],
  values: Values,
): AsyncGenerator<[string, Result]> {
  const list = new SharedList(paths);
  const isShared = paths.length >= FILES_FOR_A_THREAD && mayUseSecondThread();
  const helped = isShared
    ? inSecondThread<[string, Result][]>('format', { values, paths, tally: list.tally })
    : undefined;
  if (!isShared) tuneFor(paths.length);
  for (const path of list.takeFrom('front')) yield [path, await formatFile(linter, path)];
  const theirs = await helped;
  if (theirs) yield* theirs.toReversed();
  else for (const path of list.rest()) yield [path, await formatFile(linter, path)];
}

export const formatShare = (): Promise<0> =>
  doJob(async ({ values, paths, tally }: { values: Values; paths: readonly string[]; tally: Tally }) => {
    const linter = openLinter(values);
    const results: [string, Result][] = [];
    for (const path of new SharedList(paths, tally).takeFrom('back'))
      results.push([path, await formatFile(linter, path)]);
    return results;
  });

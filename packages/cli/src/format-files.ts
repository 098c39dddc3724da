import { format, FormatError } from '@pplint/formatter';
import { dialectOf } from '@pplint/grammar';
import { type Linter, redactedMessage, type Task } from '@pplint/linter';
import type { ExitCode } from './command.ts';
import { shown } from './files.ts';
import { openLinter } from './open.ts';
import { ThreadPool } from './pool/pool.ts';
import { Progress } from './progress.ts';
import { harmless } from './terminal.ts';

type Values = Parameters<typeof openLinter>[0];

/** Null for a binary file that is no code. */
type Result =
  | 'tidy'
  | { readonly before: string; readonly after: string }
  | { readonly refusal: string; readonly code: ExitCode }
  | null;

async function formatFile(linter: Linter, path: string): Promise<Result> {
  const name = harmless(shown(path));
  const session = await linter.session(path);
  const before = linter.inputs.read(path);
  if (typeof before !== 'string') {
    const { findings, failures, blindSpots } = session.fileOutcome(path);
    const code = failures.length > 0 ? 2 : findings.length > 0 ? 1 : 0;
    return code || blindSpots ? { refusal: `${name}: not formatted: ${before.message}`, code } : null;
  }
  try {
    const after = format(before, { ...session.settingsFor(path), dialect: dialectOf(path) });
    return after === before ? 'tidy' : { before, after };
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

function formatTask(linter: Linter): Task<string, Result> {
  return { run: (path) => formatFile(linter, path) };
}

/** Gives the results in order, and writes nothing. `values` are those that the linter was opened with. */
export async function formatFiles(
  linter: Linter,
  paths: readonly string[],
  values: Values,
  isOnDisk: boolean,
): Promise<Result[]> {
  const pool = new ThreadPool<null>('format', { values, admitted: linter.admitted });
  const progress = new Progress();
  if (isOnDisk) await pool.prepareFor(paths.length);
  try {
    return await pool.map({ subject: null, items: paths }, formatTask(linter), (done) =>
      progress.update('Formatting', done, paths.length),
    );
  } finally {
    pool.close();
    progress.clear();
  }
}

export function openInWorker({
  values,
  admitted,
}: {
  values: Values;
  admitted: readonly string[];
}): () => Task<string, Result> {
  const linter = openLinter(values);
  linter.admit(admitted);
  return () => formatTask(linter);
}

import { counted } from '@pplint/base/wording';
import { type Failure, type Finding, type FoundFiles, type Linter, SYNTAX_RULE } from '@pplint/linter';
import type { ExitCode } from '../command.ts';
import { printFailures } from '../failures.ts';
import { withProgress } from '../progress.ts';
import { printNotice, writeTo } from '../terminal.ts';
import type { Replacement } from '../write/write.ts';
import { blindSpotNotices } from './coverage.ts';

interface FixedFile extends Replacement {
  readonly fixed: readonly Finding[];
}

interface Fixes {
  readonly fixed: Finding[];
  readonly failures: Failure[];
}

/** Takes the new texts, and tells of each that it cannot. */
export type Save = (replacements: readonly Replacement[]) => Promise<Failure[]>;

/** A path that is missing or unreadable is left for the check that follows to report. */
async function findFixes(linter: Linter, paths: readonly string[], unsafe: boolean): Promise<FixedFile[]> {
  const { files } = await linter.findFiles(paths);
  const found: FixedFile[] = [];
  for (const path of withProgress('Fixing', files)) {
    const before = linter.inputs.read(path);
    const result = await linter.fix(path, { unsafe });
    if (result && typeof before === 'string') found.push({ path, before, after: result.text, fixed: result.fixed });
  }
  return found;
}

export async function fixFiles(linter: Linter, paths: readonly string[], unsafe: boolean, save: Save): Promise<Fixes> {
  const files = await findFixes(linter, paths, unsafe);
  const failures = await save(files);
  for (const { path } of files) linter.inputs.edited(path);
  const unsaved = new Set(failures.map(({ path }) => path));
  return { fixed: files.flatMap(({ path, fixed }) => (unsaved.has(path) ? [] : fixed)), failures };
}

/** A file is written only if it parses once it is fixed, so its fixes count only then. */
export async function filesHeldBack(
  linter: Linter,
  findings: readonly Finding[],
): Promise<Map<string, 'unsafe' | 'never'>> {
  const broken = new Set(
    findings.flatMap(({ rule, severity, path }) => (rule === SYNTAX_RULE && severity === 'error' ? path : [])),
  );
  const heldBack = new Map<string, 'unsafe' | 'never'>();
  for (const path of new Set(findings.flatMap(({ fix, path }) => (fix && broken.has(path) ? path : [])))) {
    if (!(await linter.fix(path))) heldBack.set(path, (await linter.fix(path, { unsafe: true })) ? 'unsafe' : 'never');
  }
  return heldBack;
}

/** What the check after `--fix` would report: paths that cannot be read, and each rule that throws. */
async function failuresOf(linter: Linter, { files, failures: notFound }: FoundFiles): Promise<Failure[]> {
  const failures = [...notFound];
  for (const path of withProgress('Checking files', files)) {
    const text = linter.inputs.read(path);
    if (typeof text === 'string') {
      const thrown = (await linter.session(path)).fileOutcome(path).failures;
      failures.push(...thrown.filter(({ rule }) => !failures.some((earlier) => earlier.rule === rule)));
    } else if (text.failure !== 'binary') failures.push({ path, message: text.message });
  }
  return failures;
}

export async function previewFixes(
  linter: Linter,
  paths: readonly string[],
  { unsafe, exitZero }: { readonly unsafe: boolean; readonly exitZero: boolean },
): Promise<ExitCode> {
  const { printDiff } = await import('../diff.ts');
  const found = await linter.findFiles(paths);
  const failures = await failuresOf(linter, found);
  const changes = await findFixes(linter, paths, unsafe);
  const fixed = changes.flatMap((change) => change.fixed);
  for (const { path, before, after } of changes) await printDiff(linter, path, before, after);

  blindSpotNotices(found.blindSpots).forEach(printNotice);
  printFailures(failures);
  writeTo(process.stderr, `Would fix ${counted(fixed.length, 'finding')} in ${counted(changes.length, 'file')}.\n`);
  return failures.length > 0 ? 2 : changes.length > 0 && !exitZero ? 1 : 0;
}

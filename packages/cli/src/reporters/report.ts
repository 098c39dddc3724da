import { groupBy } from '@pplint/base/collections';
import type { Lines } from '@pplint/grammar';
import type { Failure, Finding, Rule } from '@pplint/linter';
import { relativePath, type TextFile } from '@pplint/project';

/** The outcome of a check, which a reporter turns into text. */
export interface Report {
  /** Every file that was checked. Paths are absolute. */
  readonly files: readonly string[];
  /** Those to show, by file and position. */
  readonly findings: readonly Finding[];
  /** What `--fix` mended. */
  readonly fixed: readonly Finding[];
  /** The files that a syntax error keeps `--fix` from writing, with `unsafe` where an unsafe fix mends that. */
  readonly heldBack?: ReadonlyMap<string, 'unsafe' | 'never'>;
  readonly failures: readonly Failure[];
  /** Sentences about the run, such as how much a baseline hid. */
  readonly remarks: readonly string[];
  /** The last line, which says what the check did not cover. */
  readonly unseen?: string | undefined;
  /** A path as it is printed. */
  readonly nameOf: (path: string) => string;
  /** The top of the repository, from which a CI service wants paths, wherever the job runs. */
  readonly repository: string;
  readonly linesOf: (path: string) => Pick<Lines, 'positionAt'> | undefined;
  /** With its secrets masked. */
  readonly fileAt: (path: string) => TextFile | undefined;
  readonly ruleNamed: (name: string) => Rule | undefined;
}

export type Reporter = (report: Report) => string;

export const nameInRepository = ({ repository }: Report, path: string): string => relativePath(repository, path);

/** From the least pressing to the most. */
export const WEIGHTS = ['ignored', 'info', 'style', 'likely fault', 'error'] as const;

export function weightOf({ severity, category, ignored }: Finding): (typeof WEIGHTS)[number] {
  if (ignored) return 'ignored';
  return severity !== 'warning' ? severity : category === 'fault' ? 'likely fault' : 'style';
}

/** For a service that takes only so many. */
export const mostPressingFirst = (findings: readonly Finding[]): Finding[] =>
  [...groupBy(findings, weightOf, WEIGHTS.toReversed()).values()].flat();

/** The findings of each file, with an empty list for a clean one. */
export const byFile = ({ files, findings }: Report): Map<string, Finding[]> =>
  groupBy(findings, ({ path }) => path, files);

/** The message, and on further lines all else that is known, for formats with one text for a finding. */
export function fullText({ message, label, related, when, help }: Finding, { nameOf }: Report): string {
  return [
    message,
    label,
    ...related.map((site) => `${nameOf(site.path)}:${site.line}:${site.column}: ${site.message}`),
    when && `when: ${when}`,
    help && `help: ${help}`,
  ]
    .filter(Boolean)
    .join('\n');
}

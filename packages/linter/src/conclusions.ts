// What only the whole of a check can tell of its parts.
import type { BlindSpot } from '@pplint/project';
import type { Coverage } from './coverage.ts';
import type { Failure, Finding } from './finding.ts';
import { SYNTAX_RULE } from './rule.ts';

/** A file whose syntax error is shown needs no second word, nor does a module that is stale or out of reach. */
export function withoutReported(coverage: Coverage, findings: readonly Finding[]): Coverage {
  const broken = new Set<string | undefined>();
  for (const { rule, severity, path } of findings) if (rule === SYNTAX_RULE && severity === 'error') broken.add(path);
  const explained = new Set(coverage.blindSpots.map(({ module }) => module));
  const isSaid = ({ kind, subject, at }: BlindSpot): boolean =>
    kind === 'module' ? explained.has(subject) : kind === 'file' && broken.has(at?.path);
  return { ...coverage, blindSpots: coverage.blindSpots.filter((spot) => !isSaid(spot)) };
}

/** For files that Puppet never reads, which cannot make it fail. */
export function withoutErrorsIn(aside: ReadonlySet<string>, findings: readonly Finding[]): Finding[] {
  return findings.map((finding) => {
    if (finding.severity !== 'error' || !aside.has(finding.path)) return finding;
    const help = [finding.help, 'this is no error, since Puppet does not read the file for the site'];
    return { ...finding, severity: 'warning', help: help.filter(Boolean).join('; ') };
  });
}

/** A rule that throws on one file tends to throw on all of them. */
export function withoutRepeats(failures: readonly Failure[]): Failure[] {
  const seen = new Set<string>();
  return failures.filter(({ path, message, rule }) => {
    const key = `${rule ?? path} ${message}`;
    return !seen.has(key) && seen.add(key);
  });
}

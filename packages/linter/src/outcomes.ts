// The two halves of a check.
import { baseName, type BlindSpot, type HostName, type Results, blindSpotOfGiveUp, takeGiveUps } from '@pplint/project';
import { joinCoverage, noSums, toCoverage } from './coverage.ts';
import type { Failure, Finding, Outcome, Progress } from './finding.ts';
import type { Session, SiteOutcome } from './session.ts';

export function filesOutcome(
  session: Session,
  paths: readonly string[],
  results: Results | undefined,
  onProgress: ((progress: Progress) => void) | undefined,
): Outcome {
  const findings: Finding[] = [];
  const failures: Failure[] = [];
  const blindSpots: BlindSpot[] = [];
  for (const [index, path] of paths.entries()) {
    const outcome = session.fileOutcome(path, results);
    for (const finding of outcome.findings) findings.push(finding);
    failures.push(...outcome.failures);
    if (outcome.blindSpots) blindSpots.push(...outcome.blindSpots);
    session.doneWith(path, outcome);
    onProgress?.({ phase: 'files', done: index + 1, total: paths.length });
  }
  return { findings, failures, blindSpots: [...blindSpots, ...takeGiveUps().map(blindSpotOfGiveUp)] };
}

export function catalogOutcome(
  session: Session,
  paths: readonly string[],
  results: Results | undefined,
  onProgress: ((progress: Progress) => void) | undefined,
  hosts?: readonly HostName[],
): SiteOutcome {
  const steps = session.checkCatalogs(paths, results, hosts);
  let step = steps.next();
  for (; !step.done; step = steps.next()) onProgress?.(step.value);
  const { coverage } = step.value;
  return coverage
    ? { ...step.value, coverage: joinCoverage([coverage], takeGiveUps().map(blindSpotOfGiveUp)) }
    : step.value;
}

/**
 * No fault lies in an `environment.conf`. A folder that holds only that, and borrows its modules from the project around
 * it, would have them all evaluated again for findings that touch none of its files.
 */
export function mayShowCatalogFaults({ project }: Session, paths: readonly string[]): boolean {
  return paths.some((path) => baseName(path) !== 'environment.conf') || project.encNodes().length > 0;
}

export function withoutSurvey({ project, evaluatesCatalogs }: Session, results: Results | undefined): SiteOutcome {
  if (!evaluatesCatalogs) return { findings: [], failures: [] };
  const blindSpots = results ? results.get('blind spots', project.blindSpots) : project.blindSpots();
  return { findings: [], failures: [], coverage: toCoverage(noSums(), blindSpots) };
}

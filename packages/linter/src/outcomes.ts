// The two halves of a check, which one thread or two may do.
import { type BlindSpot, takeSlowPatterns } from '@pplint/project';
import type { DiskCache } from './cache/disk-cache.ts';
import { joinCoverage } from './coverage.ts';
import type { Failure, Finding, Outcome, Progress } from './finding.ts';
import { fileKey, type Session, type SiteOutcome } from './session.ts';
import { FILES_FOR_A_THREAD } from './shares.ts';

/** A custom rule may keep state between its calls, so it is run by one thread alone. */
export function isWorthSharing(
  { configuration }: Session,
  paths: readonly string[],
  results: DiskCache | undefined,
): boolean {
  if (paths.length < FILES_FOR_A_THREAD || configuration.enabledRules.some(({ origin }) => origin !== undefined))
    return false;
  return paths.filter((path) => !results?.has(fileKey(path))).length >= FILES_FOR_A_THREAD;
}

export function filesOutcome(
  session: Session,
  paths: Iterable<string>,
  results: DiskCache | undefined,
  afterEach?: () => void,
): Outcome {
  const findings: Finding[] = [];
  const failures: Failure[] = [];
  const blindSpots: BlindSpot[] = [];
  for (const path of paths) {
    const outcome = session.fileOutcome(path, results);
    for (const finding of outcome.findings) findings.push(finding);
    failures.push(...outcome.failures);
    if (outcome.blindSpots) blindSpots.push(...outcome.blindSpots);
    session.doneWith(path);
    afterEach?.();
  }
  return { findings, failures, blindSpots: [...blindSpots, ...takeSlowPatterns()] };
}

export function catalogOutcome(
  session: Session,
  paths: readonly string[],
  results: DiskCache | undefined,
  onProgress: ((progress: Progress) => void) | undefined,
): SiteOutcome {
  const steps = session.checkCatalogs(paths, results);
  let step = steps.next();
  for (; !step.done; step = steps.next()) onProgress?.(step.value);
  const { coverage } = step.value;
  return coverage ? { ...step.value, coverage: joinCoverage([coverage], takeSlowPatterns()) } : step.value;
}

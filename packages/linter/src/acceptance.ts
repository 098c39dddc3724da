// What a team's settings make of the findings: which of them its baseline accepts, and which fail a run.
import { groupBy } from '@pplint/base/collections';
import { type Host, isInside, parentOf } from '@pplint/project';
import { type Entries, notAccepted, readBaseline } from './baseline.ts';
import type { Configuration } from './config/configuration.ts';
import { type Failure, type Finding, UserError } from './finding.ts';

export interface Baseline {
  /** The findings that it does not accept. `host` has the files that they are about. */
  readonly leaves: (findings: readonly Finding[], host: Host) => readonly Finding[];
  /** Why it cannot be used. It then accepts nothing. */
  readonly failure?: Failure;
}

/** What is asked of a session. */
interface SessionSettings {
  readonly configuration: Configuration;
  readonly baseline: () => Baseline;
}

const NO_BASELINE: Baseline = { leaves: (findings) => findings };

export function baselineAt(path: string | undefined, source: Host): Baseline {
  if (path === undefined) return NO_BASELINE;
  const unusable = (message: string): Baseline => ({ ...NO_BASELINE, failure: { path, message } });
  const text = source.read(path);
  if (typeof text !== 'string') return unusable(`${text.message}; --write-baseline makes a baseline`);
  let entries: Entries;
  try {
    entries = readBaseline(text);
  } catch (error) {
    if (error instanceof UserError) return unusable(error.message);
    throw error;
  }
  return { leaves: (findings, host) => notAccepted(findings, entries, { directory: parentOf(path), host }) };
}

/** The one whose settings lie nearest above the path. */
function governing(sessions: readonly SessionSettings[], path: string): SessionSettings | undefined {
  let nearest: SessionSettings | undefined;
  for (const session of sessions) {
    const { directory } = session.configuration;
    if (isInside(directory, path) && directory.length > (nearest?.configuration.directory.length ?? 0))
      nearest = session;
  }
  return nearest ?? sessions[0];
}

/** Those that the sessions' baselines accept. */
export function acceptedOf(
  findings: readonly Finding[],
  sessions: readonly SessionSettings[],
  host: Host,
): Set<Finding> {
  if (sessions.every(({ configuration }) => configuration.baseline === undefined)) return new Set();
  const accepted = new Set(findings);
  for (const [path, ofFile] of groupBy(findings, (finding) => finding.path))
    for (const finding of governing(sessions, path)!.baseline().leaves(ofFile, host)) accepted.delete(finding);
  return accepted;
}

export function failsRun(
  { severity, category, path, ignored }: Finding,
  sessions: readonly SessionSettings[],
): boolean {
  if (ignored || severity !== 'warning') return !ignored && severity === 'error';
  const failOn = governing(sessions, path)?.configuration.failOn;
  return failOn === 'warnings' || (failOn === 'faults' && category === 'fault');
}

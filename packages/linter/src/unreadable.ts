import {
  isLoadable,
  type Project,
  type ProjectProblem,
  type ReadFailure,
  unreadBlindSpot,
  whyNoNodeReads,
} from '@pplint/project';
import type { Failure, Outcome } from './finding.ts';
import { SYNTAX_RULE } from './rule.ts';

const NOTHING = { findings: [], failures: [] };

/** Ruby's JSON parser takes any bytes. */
function isLoadedAsText(project: Project, path: string): boolean {
  const kind = project.fileKind(path);
  if (kind !== 'hieraData') return kind === 'environmentConf' || kind === 'hieraConfig';
  const sources = project.hiera.sourcesAt(path);
  const isJson =
    sources.length > 0 ? sources.every(({ level }) => level.backend === 'json_data') : path.endsWith('.json');
  return !isJson && whyNoNodeReads(project, path) === undefined;
}

/** Puppet fails on code that is no text, so that is a finding. Where it loads none, a binary `.pp` is an SELinux policy. */
export function unreadable(project: Project, path: string, reason: ReadFailure, isCode: boolean): Outcome {
  const { failure, message } = reason;
  const isLoaded = (): boolean => !path.endsWith('.pp') || isLoadable(project, path);
  if (failure === 'binary' && project.purposeOf(path) !== 'code') return NOTHING;
  // ERB copies any bytes, and Ruby takes any in a comment.
  const isRuby =
    /^(?:erb|ruby)$/.test(project.fileKind(path) ?? '') && (failure === 'binary' || failure === 'encoding');
  if (isRuby || failure === 'outside' || (failure === 'binary' && !(project.fileKind(path) && isLoaded())))
    return { ...NOTHING, blindSpots: [unreadBlindSpot(project.root, { path, ...reason })] };
  if (failure !== 'encoding' && failure !== 'binary') return { findings: [], failures: [{ path, message }] };
  const top = { path, start: 0, end: 0, line: 1, column: 1, endLine: 1, endColumn: 1 };
  const isRefused = isCode || isLoadedAsText(project, path);
  const severity = isRefused ? 'error' : 'warning';
  return {
    findings: [
      { ...top, rule: SYNTAX_RULE, severity, category: 'fault', message, help: 'save it as UTF-8 text', related: [] },
    ],
    failures: [],
  };
}

export function failureOfProblem(project: Project, { path, start, message }: ProjectProblem): Failure {
  const line = project.text(path)?.lines.lineAt(start);
  return { path, message: line ? `line ${line}: ${message}` : message };
}

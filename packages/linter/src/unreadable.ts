import type { ReadFailure } from '@pplint/project';
import type { Outcome } from './finding.ts';
import { SYNTAX_RULE } from './rule.ts';

/** Puppet fails on code in a wrong encoding too, so that is a finding. A binary `.pp` is an SELinux policy. */
export function unreadable(path: string, { failure, message }: ReadFailure, isCode: boolean): Outcome {
  if (failure === 'binary') return { findings: [], failures: [] };
  if (failure !== 'encoding') return { findings: [], failures: [{ path, message }] };
  const top = { path, start: 0, end: 0, line: 1, column: 1, endLine: 1, endColumn: 1 };
  const severity = isCode ? 'error' : 'warning';
  return {
    findings: [{ ...top, rule: SYNTAX_RULE, severity, message, help: 'save it as UTF-8', related: [] }],
    failures: [],
  };
}

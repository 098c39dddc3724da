// Code Climate issues, which GitLab reads as a Code Quality report.
import { createHash } from 'node:crypto';
import type { Severity } from '@pplint/linter';
import { harmless, toJson } from '../terminal.ts';
import { nameInRepository, type Reporter } from './report.ts';

const SEVERITIES: Readonly<Record<Severity, string>> = { error: 'major', warning: 'minor', info: 'info' };

export const codeclimate: Reporter = (report) => {
  const occurrences = new Map<string, number>();
  const issues = report.findings.map(({ path, line, endLine, rule, severity, category, message }) => {
    const name = nameInRepository(report, path);
    // Without the line, so that a finding that only moved is not shown as new.
    const identity = JSON.stringify([name, rule, message]);
    const occurrence = (occurrences.get(identity) ?? 0) + 1;
    occurrences.set(identity, occurrence);
    const why = report.ruleNamed(rule)?.why;
    return {
      type: 'issue',
      check_name: rule,
      description: harmless(message),
      content: why && { body: why },
      categories: [category === 'fault' ? 'Bug Risk' : 'Style'],
      severity: SEVERITIES[severity],
      location: { path: name, lines: { begin: line, end: endLine } },
      fingerprint: createHash('sha256').update(`${identity}${occurrence}`).digest('hex').slice(0, 32),
    };
  });
  return toJson(issues);
};

import type { Mark } from '@pplint/ide';
import type { Diagnostic } from 'vscode-languageserver';
import type { Places } from './places.ts';

// Plain numbers, so that the background thread need not load the protocol's library.
const SEVERITIES = { error: 1, warning: 2, info: 3, hint: 4 } as const;

export function toDiagnostic(finding: Mark, places: Places): Diagnostic {
  const { message, label, when, help, related } = finding;
  return {
    range: places.range(finding.path, finding),
    severity: SEVERITIES[finding.severity],
    source: 'pplint',
    code: finding.rule,
    message: [message, related.length > 0 && label, when && `when: ${when}`, help && `help: ${help}`]
      .filter(Boolean)
      .join('\n'),
    relatedInformation:
      related.length > 0 ? related.map((one) => ({ location: places.location(one), message: one.message })) : undefined,
  };
}

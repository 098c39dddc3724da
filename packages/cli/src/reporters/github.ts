// GitHub Actions' workflow commands, which become annotations on a pull request.
import type { Severity } from '@pplint/linter';
import { harmless } from '../terminal.ts';
import { fullText, mostPressingFirst, nameInRepository, type Reporter } from './report.ts';

const LEVELS: Readonly<Record<Severity, string>> = { error: 'error', warning: 'warning', info: 'notice' };

const escaped = (text: string, special: RegExp): string => harmless(text.replace(special, encodeURIComponent));

export function annotation(
  severity: Severity,
  properties: Readonly<Record<string, string | number | undefined>>,
  message: string,
): string {
  const list = Object.entries(properties)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${escaped(String(value), /[%\r\n:,]/g)}`);
  return `::${LEVELS[severity]} ${list.join(',')}::${escaped(message, /[%\r\n]/g)}\n`;
}

/** GitHub shows only a step's first ten warnings. */
export const github: Reporter = (report) =>
  mostPressingFirst(report.findings)
    .map((finding) => {
      const { path, line, endLine, column, endColumn, rule, severity } = finding;
      // GitHub takes columns only within one line.
      const columns = line === endLine ? { col: column, endColumn } : {};
      const properties = { file: nameInRepository(report, path), line, endLine, ...columns, title: `pplint (${rule})` };
      return annotation(severity, properties, fullText(finding, report));
    })
    .join('');

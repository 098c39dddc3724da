// puppet-lint's own two shapes, text and JSON, for the scripts and editors that read them.
import type { Finding, PuppetLintOutput } from '@pplint/linter';
import { baseName } from '@pplint/project';
import { harmless, toJson } from '../terminal.ts';
import { excerptOf } from './frame.ts';
import { annotation } from './github.ts';
import { byFile, nameInRepository, type Report } from './report.ts';

const DEFAULT_FORMAT = '%{KIND}: %{message} on line %{line} (check: %{check})';
const PLACEHOLDERS = ['message', 'line', 'column', 'kind', 'KIND', 'check', 'path', 'fullpath', 'filename'] as const;

/** `%%`, `%{name}` and `%<name>5d`, with Ruby's flags and width before or after the name. */
export const DIRECTIVE = /%%|%([-0]*\d*(?:\.\d+)?)(?:\{(\w+)\}|<(\w+)>([-0]*\d*(?:\.\d+)?)[sdi])/g;

type Fields = Record<(typeof PLACEHOLDERS)[number], string | number>;

function fieldsOf(finding: Finding, isFixed: boolean, report: Report): Fields {
  const { message, line, column, rule, path, severity, ignored } = finding;
  // puppet-lint has nothing milder than a warning.
  const kind = isFixed ? 'fixed' : ignored ? 'ignored' : severity === 'error' ? 'error' : 'warning';
  return {
    message,
    line,
    column,
    kind,
    KIND: kind.toUpperCase(),
    check: rule,
    path: report.nameOf(path),
    fullpath: path,
    filename: baseName(path),
  };
}

/** For each file, its problems by check, as puppet-lint orders them. */
function problemsOf(report: Report): { finding: Finding; fields: Fields }[][] {
  const fixed = new Set(report.fixed);
  return [...byFile({ ...report, findings: [...report.fixed, ...report.findings] }).values()].map((findings) =>
    findings
      .sort((a, b) => (a.rule < b.rule ? -1 : a.rule > b.rule ? 1 : a.line - b.line))
      .map((finding) => ({ finding, fields: fieldsOf(finding, fixed.has(finding), report) })),
  );
}

export function faultInLogFormat(format = ''): string | undefined {
  for (const [directive, , name, formatted = name] of format.matchAll(DIRECTIVE)) {
    if (formatted && !PLACEHOLDERS.some((known) => known === formatted)) {
      return `--log-format has no ${directive}; the placeholders are ${PLACEHOLDERS.join(', ')}`;
    }
  }
  return undefined;
}

function expand(format: string, fields: Fields): string {
  return format.replace(DIRECTIVE, (_, before: string, plain?: string, formatted?: string, after = '') => {
    const name = (plain ?? formatted) as keyof Fields | undefined;
    if (!name) return '%';
    const [, flags = '', width, precision] = /^([-0]*)(\d{0,4})\d*(?:\.(\d+))?/.exec(before + after)!;
    const value = harmless(String(fields[name])).slice(0, precision ? Number(precision) : undefined);
    return flags.includes('-')
      ? value.padEnd(Number(width))
      : value.padStart(Number(width), flags.includes('0') ? '0' : ' ');
  });
}

function contextOf(finding: Finding, report: Report): string {
  const file = report.fileAt(finding.path);
  if (!file) return '';
  const { text, indent } = excerptOf(file, finding);
  const margin = Math.min(indent, text.length - text.trimStart().length);
  return `\n  ${text.slice(margin)}\n  ${' '.repeat(indent - margin)}^\n\n`;
}

export function puppetLintText(report: Report, output: PuppetLintOutput): string {
  const format = output.logFormat || `${output.withFilename ? '%{path} - ' : ''}${DEFAULT_FORMAT}`;
  const lines = problemsOf(report).flatMap((problems) =>
    problems.map(({ finding, fields }) => {
      const isOpen = fields.kind === 'error' || fields.kind === 'warning';
      const place = { file: nameInRepository(report, finding.path), line: finding.line, col: finding.column };
      return [
        `${expand(format, fields)}\n`,
        finding.ignored?.reason && `  ${harmless(finding.ignored.reason)}\n`,
        output.withContext && fields.kind !== 'fixed' && contextOf(finding, report),
        process.env.GITHUB_ACTION &&
          isOpen &&
          `\n${annotation(finding.severity, place, `${finding.message} (check: ${finding.rule})`)}`,
      ]
        .filter(Boolean)
        .join('');
    }),
  );
  return lines.join('');
}

export function puppetLintJson(report: Report, output: PuppetLintOutput): string {
  const files = problemsOf(report).map((problems) =>
    problems.map(({ finding, fields }) => ({
      ...fields,
      reason: finding.ignored && (finding.ignored.reason || null),
      context:
        output.withContext && fields.kind !== 'fixed'
          ? report.fileAt(finding.path)?.lines.textOf(finding.line).trim()
          : undefined,
    })),
  );
  return toJson(files, 2);
}

// The two formats for people: `full`, with code frames, and `concise`.
import type { Finding, Span } from '@pplint/linter';
import { type Colors, harmless } from '../terminal.ts';
import { excerptOf } from './frame.ts';
import { type Report, weightOf } from './report.ts';

/** With more findings than this of one weight below error, those get one line each. */
const MAX_FRAMED_WARNINGS = 50;

type Paint = (text: string) => string;

export const isError = ({ severity, ignored }: Finding): boolean => severity === 'error' && !ignored;

export const kindOf = ({ severity, ignored }: Finding): string => (ignored ? 'ignored' : severity);

export function paintFor(kind: string, { red, yellow, cyan, dim }: Colors): Paint {
  return kind === 'error' ? red : kind === 'warning' ? yellow : kind === 'info' ? cyan : dim;
}

function locationOf({ path, line, column }: Span, report: Report): string {
  return `${harmless(report.nameOf(path))}:${line}:${column}`;
}

function headingOf(finding: Finding, colors: Colors): string {
  const kind = kindOf(finding);
  return `${colors.bold(paintFor(kind, colors)(`${kind}[${finding.rule}]`))}: ${harmless(finding.message)}`;
}

function conciseLine(finding: Finding, report: Report, colors: Colors): string {
  const when = finding.when ? `, when ${harmless(finding.when)}` : '';
  return `${locationOf(finding, report)}: ${headingOf(finding, colors)}${when}\n`;
}

function framed(finding: Finding, report: Report, colors: Colors): string {
  const gutter = Math.max(4, ...[finding, ...finding.related].map(({ line }) => String(line).length + 2));
  const frameOf = (span: Span, marker: string, label: string | undefined, paint: Paint): string => {
    const location = `  ${colors.cyan(locationOf(span, report))}`;
    const file = report.fileAt(span.path);
    const words = label ? ` ${harmless(label)}` : '';
    if (!file) return `${location}${words}\n`;
    const { text, indent, width } = excerptOf(file, span);
    const source = `${colors.dim(`${String(span.line).padStart(gutter)} |`)}${text && ` ${text}`}`;
    const underline = `${colors.dim(`${' '.repeat(gutter)} |`)} ${' '.repeat(indent)}${paint(marker.repeat(width) + words)}`;
    return `${location}\n${source}\n${underline}\n`;
  };
  const remark = (name: string, text: string | undefined): string =>
    text ? `  ${colors.bold(`${name}:`)} ${harmless(text)}\n` : '';

  return [
    `${headingOf(finding, colors)}\n`,
    frameOf(finding, '^', finding.label, paintFor(kindOf(finding), colors)),
    ...finding.related.map((related) => frameOf(related, '-', related.message, colors.blue)),
    remark('when', finding.when),
    remark('reason', finding.ignored?.reason),
    remark('help', finding.help),
    '\n',
  ].join('');
}

export function concise(report: Report, colors: Colors): string {
  return report.findings.map((finding) => conciseLine(finding, report, colors)).join('');
}

/** Style comes first, then likely faults, and errors last, where a terminal leaves them in view. */
export function full(report: Report, colors: Colors): string {
  const frames = (findings: readonly Finding[]): string =>
    findings.map((finding) => framed(finding, report, colors)).join('');
  const framesIfFew = (findings: readonly Finding[]): string =>
    findings.length > MAX_FRAMED_WARNINGS ? `${concise({ ...report, findings }, colors)}\n` : frames(findings);
  const isLikely = (finding: Finding): boolean => weightOf(finding) === 'likely fault';
  const likely = report.findings.filter(isLikely);
  const headed = (heading: string, text: string): string =>
    likely.length > 0 && text ? `${colors.bold(`== ${heading} ==`)}\n\n${text}` : text;
  return (
    framesIfFew(report.findings.filter((finding) => !isError(finding) && !isLikely(finding))) +
    headed('Likely faults', framesIfFew(likely)) +
    headed('Errors', frames(report.findings.filter(isError)))
  );
}

import { perObject } from '@pplint/base/collections';
import type { TextFile } from '@pplint/project';
import type { EnabledRule } from './config/rule-selection.ts';
import type { Failure, Finding, Span } from './finding.ts';
import { categoryOf, type Fix, type Place, type Report, type Rule } from './rule.ts';

/** Gives the file that a place is in. */
export type FileOf = (place: Place) => TextFile;

export function spanOf(place: Place, { path, lines, text }: TextFile): Span {
  const { start, end } = place;
  if (!(start >= 0 && start <= end && end <= text.length)) throw new Error('it reported a range outside the file');
  const { line, column } = lines.positionAt(start);
  const last = lines.positionAt(end);
  return { path, start, end, line, column, endLine: last.line, endColumn: last.column };
}

// With mixed endings nothing is converted: a fix may be moving a string whose value holds a bare LF.
const endsLinesInCrlf = perObject(({ text }: TextFile) => text.includes('\r\n') && !/(?<!\r)\n/.test(text));

function withLineEndingsOf(file: TextFile, fix: Fix): Fix {
  const isCrlf = endsLinesInCrlf(file);
  const edits = fix.edits.map(({ start, end, text }) => ({
    start,
    end,
    text: isCrlf ? text.replace(/\r?\n/g, '\r\n') : text,
  }));
  return { title: fix.title, safety: fix.safety, edits };
}

export function toFinding(report: Report, { rule, severity }: EnabledRule, fileOf: FileOf): Finding {
  const file = fileOf(report.at);
  const { path, start, end, line, column, endLine, endColumn } = spanOf(report.at, file);
  const awaitsCatalog = report.awaitsCatalog && rule.checkCatalog && !report.unproven && severity === 'error';
  return {
    path,
    start,
    end,
    line,
    column,
    endLine,
    endColumn,
    rule: rule.name,
    severity: (report.unproven || awaitsCatalog) && severity === 'error' ? 'warning' : severity,
    category: categoryOf(rule),
    awaitsCatalog: awaitsCatalog || undefined,
    message: String(report.message),
    help: report.help,
    label: report.label,
    when: report.when,
    related: report.related?.map(({ at, message }) => ({ ...spanOf(at, fileOf(at)), message })) ?? [],
    involves: report.involves,
    secret: report.secret,
    fix: report.fix && withLineEndingsOf(file, report.fix),
    ignored: undefined,
  };
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** `origin` is the file of a custom rule. */
export function ruleFailure(rule: Rule, origin: string | undefined, error: unknown, path: string): Failure {
  if (process.env['PPLINT_DEBUG']) console.error(error);
  const name = origin ? `${rule.name} (${origin})` : rule.name;
  return { path, rule: rule.name, message: `the rule ${name} failed: ${messageOf(error)}` };
}

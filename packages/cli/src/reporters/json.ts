import type { Finding, Span } from '@pplint/linter';
import { toJson } from '../terminal.ts';
import type { Report, Reporter } from './report.ts';

function placeOf({ path, line, column, endLine, endColumn }: Span, report: Report): object {
  return { path: report.nameOf(path), line, column, endLine, endColumn };
}

function fixOf({ path, fix }: Finding, report: Report): object | null {
  const lines = fix && report.linesOf(path);
  if (!fix || !lines) return null;
  const edits = fix.edits.map(({ start, end, text }) => {
    const [from, to] = [lines.positionAt(start), lines.positionAt(end)];
    return { line: from.line, column: from.column, endLine: to.line, endColumn: to.column, text };
  });
  return { title: fix.title, safety: fix.safety, edits };
}

export const findingsAsData = (report: Report): object[] =>
  report.findings.map((finding) =>
    Object.assign(placeOf(finding, report), {
      rule: finding.rule,
      severity: finding.severity,
      category: finding.category,
      message: finding.message,
      help: finding.help ?? null,
      related: finding.related.map((site) => ({ ...placeOf(site, report), message: site.message })),
      fix: fixOf(finding, report),
      when: finding.when,
      ignored: finding.ignored,
    }),
  );

export const json: Reporter = (report) => toJson(findingsAsData(report));

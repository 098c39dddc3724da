import { groupBy } from '@pplint/base/collections';
import { counted, listed } from '@pplint/base/wording';
import type { Finding } from '@pplint/linter';
import { type Colors, harmless } from '../terminal.ts';
import { type Report, weightOf, WEIGHTS } from './report.ts';
import { kindOf, paintFor } from './text.ts';

const KINDS = ['error', 'warning', 'info'];

function fixesOf(findings: readonly Finding[], { heldBack }: Report): string[] {
  const fixable = findings.flatMap(({ path, fix }) =>
    fix && fix.safety !== 'suggestion' ? (heldBack?.get(path) ?? fix.safety) : [],
  );
  const count = (wanted: string): number => fixable.filter((safety) => safety === wanted).length;
  const [safe, unsafe] = [count('safe'), count('unsafe')];
  return [safe && `${safe} with --fix`, unsafe && `${unsafe}${safe ? ' more' : ''} with --fix --unsafe-fixes`].filter(
    (part) => part !== 0,
  );
}

/** A line for each rule: the most serious last, and among equals the most frequent first. */
function byRule(findings: readonly Finding[], report: Report, colors: Colors): string {
  const groups = [...groupBy(findings, ({ rule, severity }) => `${severity} ${rule}`).values()].sort(
    (a, b) =>
      WEIGHTS.indexOf(weightOf(a[0]!)) - WEIGHTS.indexOf(weightOf(b[0]!)) ||
      b.length - a.length ||
      (a[0]!.rule < b[0]!.rule ? -1 : 1),
  );
  const countWidth = Math.max(4, ...groups.map(({ length }) => String(length).length + 2));
  const ruleWidth = Math.max(...groups.map((group) => group[0]!.rule.length));
  const weightWidth = Math.max(...groups.map((group) => weightOf(group[0]!).length));
  const rows = groups.map((group) => {
    const { rule, severity } = group[0]!;
    const fixes = fixesOf(group, report).join(', ');
    const name = fixes ? `${rule.padEnd(ruleWidth)}  ${colors.dim(fixes)}` : rule;
    return `${String(group.length).padStart(countWidth)} ${paintFor(severity, colors)(weightOf(group[0]!).padEnd(weightWidth))}  ${name}\n`;
  });
  return `${rows.join('')}\n`;
}

/** As `2 errors and 9 warnings (1 likely fault, 8 about style)`. */
export function totalsOf(findings: readonly Finding[], colors: Colors): string {
  const totals = [...groupBy(findings, kindOf, KINDS)]
    .filter(([, group]) => group.length > 0)
    .map(([kind, group]) => {
      const total = paintFor(kind, colors)(kind === 'info' ? `${group.length} info` : counted(group.length, kind));
      const likely = group.filter((finding) => weightOf(finding) === 'likely fault').length;
      const isMixed = likely > 0 && likely < group.length;
      return isMixed ? `${total} (${counted(likely, 'likely fault')}, ${group.length - likely} about style)` : total;
    });
  return listed(totals, 'and');
}

export function summary(report: Report, colors: Colors): string {
  const findings = report.findings.filter(({ ignored }) => !ignored);
  const checked = `Checked ${counted(report.files.length, 'file')}`;
  const nothingFound =
    report.files.length > 0 ? colors.green('no findings') : colors.yellow('there was nothing to check');
  const fixes = fixesOf(findings, report);
  const lines = [
    `${checked}: ${findings.length > 0 ? totalsOf(findings, colors) : nothingFound}.`,
    ...(report.failures.length > 0
      ? [colors.red(`The run is incomplete: see ${counted(report.failures.length, 'failure')} on standard error.`)]
      : []),
    ...report.remarks,
    ...(fixes.length > 0 ? [`Fixable: ${fixes.join(', ')}.`] : []),
    ...(report.unseen ? [colors.yellow(harmless(report.unseen))] : []),
  ];
  return `${findings.length > 0 ? byRule(findings, report, colors) : ''}${lines.join('\n')}\n`;
}

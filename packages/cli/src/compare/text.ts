import type { Diff } from '@pplint/diff';
import type { Report } from '../reporters/report.ts';
import { full } from '../reporters/text.ts';
import { type Colors, harmless } from '../terminal.ts';
import { changeLines, eventSections, headingOf, headlineOf, type Line, unplacedLines } from './layout.ts';

const ASIDE_COLUMN = 48;

export function describeDiff(diff: Diff, report: Report, colors: Colors, isWhole: boolean): string {
  const paints = { '+': colors.green, '-': colors.red, '~': colors.yellow, ' ': colors.dim, '': String };
  const draw = ({ depth, sign, text, aside }: Line): string => {
    const indent = depth === 1 ? '  ' : '  '.repeat(depth + 1);
    const line = sign + text.split('\t').map(harmless).join('\t');
    const gap = ' '.repeat(Math.max(ASIDE_COLUMN - indent.length - line.length, 2));
    return `${indent}${paints[sign](line)}${aside ? gap + colors.dim(harmless(aside)) : ''}\n`;
  };
  const section = (heading: string, lines: readonly Line[]): string =>
    lines.length > 0 ? `\n${colors.bold(harmless(heading))}\n${lines.map(draw).join('')}` : '';
  return [
    `${colors.bold(headlineOf(diff, report.findings.length))}\n`,
    ...diff.groups.map((group) =>
      section(
        headingOf(group, isWhole),
        group.changes.flatMap((change) => changeLines(change, isWhole)),
      ),
    ),
    ...eventSections(diff.events, isWhole).map(([heading, lines]) => section(heading, lines)),
    section('Not placed', unplacedLines(diff)),
    report.findings.length > 0 ? `\n${colors.bold('New findings')}\n${full(report, colors).trimEnd()}\n` : '',
  ].join('');
}

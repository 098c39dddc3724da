import type { Range, RuleContext } from '@pplint/linter/api';
import { replace } from './define-layout-rule.ts';
import { type Gap, isPlain, oneLineBreak } from './gaps.ts';

type Report = RuleContext['report'];

/** Reports a gap between two tokens unless it is `wanted`. `where` reads like "before '{'". */
export function expectGap(report: Report, gap: Gap, wanted: '' | ' ', where: string, at: Range = gap): void {
  if (gap.text === wanted || !isPlain(gap)) return;
  const amount = wanted === '' ? 'no space' : 'one space';
  report({ at, message: `there should be ${amount} ${where}`, fix: replace(`Put ${amount} ${where}`, gap, wanted) });
}

function expectNoEmptyLine(report: Report, gap: Gap, where: string, at: Range): void {
  if (gap.lineBreaks < 2) return;
  const fix = replace('Remove the empty line', gap, oneLineBreak(gap));
  report({ at, message: `there should be no empty line ${where}`, fix });
}

/** The inside of a bracket has `padding` or one line break. */
export function expectAfterOpener(report: Report, gap: Gap, padding: '' | ' '): void {
  const where = `after '${gap.before.text}'`;
  if (gap.lineBreaks === 0) return expectGap(report, gap, padding, where);
  const emptyLine = gap.start + gap.text.indexOf('\n') + 1;
  expectNoEmptyLine(report, gap, where, { start: emptyLine, end: emptyLine });
}

export function expectBeforeCloser(report: Report, gap: Gap, padding: '' | ' '): void {
  const where = `before '${gap.after.text}'`;
  if (gap.lineBreaks === 0) return expectGap(report, gap, padding, where);
  expectNoEmptyLine(report, gap, where, { start: gap.start, end: gap.start });
}

/** Operators that may touch the bracket after them. */
export const PREFIXES: ReadonlySet<string> = new Set(['!', '-', '*']);

const TOUCHING = new Set<string>([',', ';', ':', ')', ']']);
// A blank before these can change the meaning, or is a matter of taste.
const EITHER_WAY = new Set<string>(['[', '(', '.', '|']);

/** Punctuation touches a closing bracket, and all else keeps its distance. */
export function expectAfterCloser(report: Report, gap: Gap): void {
  if (gap.lineBreaks > 0 || EITHER_WAY.has(gap.after.kind)) return;
  const where = `between '${gap.before.text}' and '${gap.after.text}'`;
  if (TOUCHING.has(gap.after.kind)) expectGap(report, gap, '', where);
  else if (gap.text === '') expectGap(report, gap, ' ', `after '${gap.before.text}'`);
}

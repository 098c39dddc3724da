// For a comment on a pull request. All of users' text stands in a fenced block or an escaped `<code>`, where nothing
// becomes markup, a link or a mention.
import { codeBlock } from '@pplint/base/escaping';
import { counted } from '@pplint/base/wording';
import type { Diff } from '@pplint/diff';
import type { Report } from '../reporters/report.ts';
import { concise } from '../reporters/text.ts';
import { harmless, noColors } from '../terminal.ts';
import { changeLines, eventSections, headingOf, headlineOf, type Line, unplacedLines } from './layout.ts';

/** By this a job finds its earlier comment. */
export const COMMENT_MARK = '<!-- pplint diff -->';

/** GitHub takes 65,536 characters. */
const MAX_LENGTH = 65_000;
/** For the words around the blocks, and those that say what was cut. */
const RESERVE = 1000;
const MAX_LINE = 1000;
const MAX_TITLE = 300;
/** With less room than this for each, it is better to leave sections out. */
const MIN_SHARE = 1200;
const MAX_UNFOLDED_LINES = 30;

interface Section {
  /** Users' text. */
  readonly title?: string;
  readonly words: string;
  readonly lines: readonly string[];
}

const cut = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…` : text;

const inCode = (text: string): string =>
  `<code>${harmless(text).replaceAll(/[^\p{L}\p{N} ,.:/-]/gu, (it) => `&#${it.codePointAt(0)};`)}</code>`;

/** The sign comes first, which is where a `diff` block takes its colour from. */
function draw({ depth, sign, text, aside }: Line): string {
  const line = `${(sign === '~' ? '!' : sign) || ' '}${' '.repeat(depth === 1 && sign ? 0 : 2 * depth - 1)}${text}`;
  return (aside ? `${line}  (${aside})` : line).split('\t').map(harmless).join('\t');
}

function render({ title, words, lines }: Section, room: number, isOpen: boolean): string {
  const name = title === undefined ? '' : `${inCode(cut(title, MAX_TITLE))}: `;
  const withLines = (kept: readonly string[]): string => {
    const rest = kept.length < lines.length ? [`  … and ${counted(lines.length - kept.length, 'more line')}`] : [];
    const block = codeBlock([...kept, ...rest].join('\n'), 'diff');
    return `<details${isOpen ? ' open' : ''}><summary>${name}${words}</summary>\n\n${block}\n\n</details>\n\n`;
  };
  const kept = lines.map((line) => (room === Infinity ? line : cut(line, MAX_LINE)));
  // A fence grows with the backticks inside it, so only the whole tells the length.
  for (let excess; kept.length > 0 && (excess = withLines(kept).length - room) > 0;)
    while (excess > 0 && kept.length > 0) excess -= kept.pop()!.length + 1;
  return withLines(kept);
}

/** The short sections stay whole, and the others share what room is left. */
function fitted(sections: readonly Section[], total: number, isOpen: boolean): string[] {
  const texts = new Map<Section, string>();
  const sizes = new Map(sections.map((section) => [section, render(section, Infinity, isOpen).length]));
  let needed = 0;
  const kept = sections.filter((section) => (needed += Math.min(sizes.get(section)!, MIN_SHARE)) <= total);
  let room = total;
  for (const [index, section] of kept.toSorted((a, b) => sizes.get(a)! - sizes.get(b)!).entries()) {
    const text = render(section, room / (kept.length - index), isOpen);
    if (text.length > room) continue;
    texts.set(section, text);
    room -= text.length;
  }
  const left = sections.length - texts.size;
  const rest = left > 0 ? [`${counted(left, 'more group')} did not fit; \`pplint diff\` shows all.\n`] : [];
  return [...sections.flatMap((section) => texts.get(section) ?? []), ...rest];
}

export function markdownOf(diff: Diff, report: Report, isWhole: boolean): string {
  const findings = concise(report, noColors).split('\n').slice(0, -1);
  const sections: Section[] = [
    ...eventSections(diff.events, isWhole).map(([words, lines]) => ({ words, lines: lines.map(draw) })),
    { words: counted(findings.length, 'new finding'), lines: findings.map((line) => `  ${line}`) },
    { words: 'Not placed', lines: unplacedLines(diff).map(draw) },
    { words: 'Not covered', lines: diff.notes.map((note) => `  ${harmless(note)}`) },
    ...diff.groups.map((group) => ({
      title: headingOf(group, isWhole),
      words: counted(group.changes.length, 'change'),
      lines: group.changes.flatMap((change) => changeLines(change, isWhole)).map(draw),
    })),
  ].filter(({ lines }) => lines.length > 0);
  const isOpen = sections.flatMap(({ lines }) => lines).length <= MAX_UNFOLDED_LINES;
  const body = fitted(sections, isWhole ? Infinity : MAX_LENGTH - RESERVE, isOpen);
  return (
    `${COMMENT_MARK}\n### pplint diff\n\n${headlineOf(diff, findings.length)}.\n\n${body.join('')}`.trimEnd() + '\n'
  );
}

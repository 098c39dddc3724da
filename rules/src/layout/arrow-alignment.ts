import { type Edit, layout, type RuleContext, type SourceFile } from '@pplint/linter/api';
import { arrowsSpanLines, pairListsOf } from './support/arrows.ts';
import { defineLayoutRule } from './support/define-layout-rule.ts';

interface Row {
  readonly pair: layout.Pair;
  /** Whether an earlier pair has its arrow on this line, so that this one belongs on the next. */
  readonly crowded: boolean;
  /** The column after the key, once the pair is on the right line. */
  readonly keyEnd: number;
}

/** A line in plain ASCII, up to its arrow. */
const PLAIN_ROW = / *[!-~]+ +[=+]>/y;

/** The usual case, which is quick to see: each pair starts its line, and the arrows stand just past the longest key. */
function isPlainlyAligned(text: string, pairs: readonly layout.Pair[]): boolean {
  let column = -1;
  let isTight = false;
  for (let index = 0; index < pairs.length; index++) {
    const pair = pairs[index]!;
    const { start, end } = pair.arrow;
    const lineStart = (PLAIN_ROW.lastIndex = text.lastIndexOf('\n', pair.start) + 1);
    if (!PLAIN_ROW.test(text) || PLAIN_ROW.lastIndex !== end) return false;
    if (index > 0 && start - lineStart !== column) return false;
    if (pair.start > lineStart && text[pair.start - 1] !== ' ') return false;
    column = start - lineStart;
    isTight ||= start - layout.keyOf(pair).end === 1;
  }
  return isTight;
}

function checkColumn({ file, report }: RuleContext, pairs: readonly layout.Pair[]): void {
  const { text } = file;
  if (isPlainlyAligned(text, pairs)) return;
  const keyColumn = layout.columnOf(text, pairs[0]!.start);
  const rows: Row[] = [];
  pairs.forEach((pair, index) => {
    if (!layout.isAlignable(text, pair)) return;
    // Moving it to the next line would take it out of the comment's reach.
    if (!layout.startsLine(text, pair.start) && lineAt(file, pair.start).includes('lint:ignore')) return;
    const key = layout.keyOf(pair);
    const crowded = index > 0 && !layout.hasLineBreak(text, pairs[index - 1]!.arrow.start, pair.start);
    const start = crowded ? keyColumn : layout.columnOf(text, key.start);
    rows.push({ pair, crowded, keyEnd: start + layout.widthOf(text.slice(key.start, key.end)) });
  });

  const column = layout.arrowColumn(rows.map((row) => row.keyEnd));
  for (const { pair, crowded, keyEnd } of rows) {
    const padding = { start: layout.keyOf(pair).end, end: pair.arrow.start };
    if (!crowded && keyEnd + padding.end - padding.start === column) continue;
    const edits: Edit[] = [{ ...padding, text: ' '.repeat(column - keyEnd) }];
    const lineStart = { start: layout.blanksBefore(text, pair.start), end: pair.start };
    if (crowded) edits.unshift({ ...lineStart, text: `\n${' '.repeat(keyColumn)}` });
    report({
      at: pair.arrow,
      message: 'arrow is not aligned with the others',
      help: crowded ? 'put each attribute on a line of its own' : `move it to column ${column + 1}`,
      // A heredoc's text must stay right below its tag.
      fix:
        crowded && lineAt(file, pair.start).includes('@(')
          ? undefined
          : { title: 'Align the arrow', safety: 'safe', edits },
    });
  }
}

function lineAt({ lines }: SourceFile, offset: number): string {
  return lines.textOf(lines.lineAt(offset));
}

export default defineLayoutRule({
  name: 'arrow_alignment',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  origin: { tool: 'puppet-lint' },
  summary: 'The arrows of a resource are not in one column.',
  why: 'Arrows that stand one space past the longest name make a table of names and values, which is quick to read. A hash or selector inside the resource has a column of its own.',
  bad: "file { '/etc/motd':\n  ensure => file,\n  mode => '0644',\n}\n",
  good: "file { '/etc/motd':\n  ensure => file,\n  mode   => '0644',\n}\n",
  create: (context) => ({
    ResourceBody(body) {
      for (const pairs of pairListsOf(body)) {
        if (arrowsSpanLines(context.file.text, pairs)) checkColumn(context, pairs);
      }
    },
  }),
});

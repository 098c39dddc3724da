import { type Comment, defineRule, type Fix, type SourceFile } from '@pplint/linter/api';
import { indentAt, isBlank, lineAfter, lineBefore, replace, safeFix } from '../shared/edits.ts';

/** The comment's lines without markers, decoration and common indent. */
function linesOf({ text }: Comment): string[] {
  const [first = '', ...rest] = text
    .slice(2, -2)
    .replace(/^\*+|\*+$/g, '')
    .split('\n');
  const starred = rest.every((line) => /^\s*(\*|$)/.test(line));
  const bare = rest.map((line) => (starred ? line.replace(/^\s*\*/, '') : line).trimEnd());
  const indent = bare.reduce((least, line) => (line ? Math.min(least, line.search(/\S/)) : least), Infinity);
  const lines = [first.trim(), ...bare.map((line) => line.slice(indent))];
  return lines.slice(Math.max(lines.findIndex(Boolean), 0), Math.max(lines.findLastIndex(Boolean), 0) + 1);
}

function toHashComments(file: SourceFile, comment: Comment): Fix | undefined {
  // A # would swallow whatever follows on the line.
  if (!isBlank(lineAfter(file, comment.end))) return undefined;
  const lines = linesOf(comment).map((line) => `# ${line}`.trimEnd());
  // On a line that opens a heredoc, a second line would become part of its text.
  if (lines.length > 1 && lineBefore(file, comment.start).includes('@(')) return undefined;
  return safeFix('Use # comments', replace(comment, lines.join(`\n${indentAt(file, comment.start)}`)));
}

export default defineRule({
  name: 'star_comments',
  presets: ['recommended', 'puppet-lint', 'voxpupuli'],
  origin: { tool: 'puppet-lint' },
  summary: 'A comment is written as `/* … */`.',
  why: 'Such comments do not nest, and the style guide asks for `#` throughout.',
  bad: `/* Keeps the clock right. */\ninclude ntp`,
  good: `# Keeps the clock right.\ninclude ntp`,
  fix: 'safe',
  fixSafety: 'Only the markers change, and a comment that code follows on its line is left alone.',
  create({ file, report }) {
    for (const comment of file.comments) {
      if (comment.kind !== 'block') continue;
      report({
        at: comment,
        message: 'comment is written with /* */',
        help: 'start each line with #',
        fix: toHashComments(file, comment),
      });
    }
  },
});

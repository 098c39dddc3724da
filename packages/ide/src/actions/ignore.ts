import type { Edit, Range } from '@pplint/grammar';
import { type Finding, SYNTAX_RULE } from '@pplint/linter';
import type { DataNode, SourceFile, TextFile } from '@pplint/project';
import { type Code, sourceAt } from '../code.ts';
import type { Action } from './model.ts';

const insert = (at: number, text: string): Edit => ({ start: at, end: at, text });

/** A comment at the end of the line, or, where that would land in a string or cover nothing, a pair around it. */
function inManifest({ tokens, comments, lines, text }: SourceFile, line: number, directive: string): Edit[] {
  const long = [...tokens, ...comments].filter((one) => one.text.includes('\n') || one.kind === 'heredocBody');
  const { start, end } = lines.rangeOf(line);
  const comment = comments.find((one) => one.kind === 'line' && one.end === end);
  const hasCode = text.slice(start, comment?.start ?? end).trim() !== '';
  const endsInText = long.some(
    (one) => one.start <= end && (end < one.end || (end === one.end && one.kind === 'heredocBody')),
  );
  if (hasCode && !endsInText)
    return [comment ? insert(comment.start + 1, ` ${directive}`) : insert(end, ` # ${directive}`)];

  // A heredoc's text follows the line of its tag directly.
  const spans = long.map(
    (one) => [lines.lineAt(one.start) - Number(one.kind === 'heredocBody'), lines.lineAt(one.end)] as const,
  );
  const first = spans
    .toSorted((a, b) => b[0] - a[0])
    .reduce((top, [from, to]) => (from < top && top <= to ? from : top), line);
  const last = spans
    .toSorted((a, b) => a[0] - b[0])
    .reduce((bottom, [from, to]) => (from <= bottom && bottom < to ? to : bottom), line);
  const indent = /^[ \t]*/.exec(lines.textOf(first))![0];
  return [
    insert(lines.startOf(first), `${indent}# ${directive}\n`),
    insert(lines.rangeOf(last).end, `\n${indent}# lint:endignore`),
  ];
}

function scalarsOf(node: DataNode | undefined, seen = new Set<DataNode>()): Range[] {
  if (!node || seen.size === seen.add(node).size) return [];
  if (node.kind === 'list') return node.items.flatMap((item) => scalarsOf(item, seen));
  return node.kind === 'map' ? [...node.entries.values()].flatMap(({ value }) => scalarsOf(value, seen)) : [node];
}

function inData(file: TextFile, root: DataNode | undefined, line: number, directive: string): Edit[] {
  const { start, end } = file.lines.rangeOf(line);
  const isInText = scalarsOf(root).some(
    (one) => one.start < end && one.end >= end && (one.start < start || one.end > end + 2),
  );
  return isInText ? [] : [insert(end, ` # ${directive}`)];
}

/** Not in templates, where a comment can change the output. */
export function ignoreLine(code: Code, { rule, path, line }: Finding): Action[] {
  const { project } = code;
  const kind = project.fileKind(path);
  if (rule === SYNTAX_RULE || !kind || kind === 'epp' || kind === 'erb' || path.endsWith('.json')) return [];
  const source = sourceAt(code, path);
  const directive = `lint:ignore:${rule}`;
  const root = source || kind === 'puppetfile' || kind === 'ruby' ? undefined : project.data(path)?.root;
  const edits = source ? inManifest(source, line, directive) : inData(project.text(path)!, root, line, directive);
  return edits.length > 0
    ? [{ title: `Ignore ${rule} on this line`, edits: edits.map((edit) => ({ ...edit, path })) }]
    : [];
}

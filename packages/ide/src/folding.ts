import { type Node, type Range, walk } from '@pplint/grammar';
import { type Code, sourceAt } from './code.ts';

/** Lines count from 1. The line of a closing bracket stays in sight. */
interface Fold {
  readonly firstLine: number;
  readonly lastLine: number;
  readonly isComment: boolean;
}

function bracketsOf(node: Node): Range | undefined {
  if ('braces' in node) return node.braces;
  if ('parentheses' in node) return node.parentheses;
  if (node.type === 'Access') return node.brackets;
  return node.type === 'Block' || node.type === 'Array' || node.type === 'ParameterList' ? node : undefined;
}

export function folds(code: Code, path: string): Fold[] | undefined {
  const file = sourceAt(code, path);
  if (!file) return undefined;
  const { lines } = file;
  // An editor shows one fold for a line, and the outermost comes first.
  const byLine = new Map<number, Fold>();
  const add = (firstLine: number, lastLine: number, isComment = false): void => {
    if (lastLine > firstLine && !byLine.has(firstLine)) byLine.set(firstLine, { firstLine, lastLine, isComment });
  };

  walk(file.tree, (node) => {
    const brackets = bracketsOf(node);
    if (brackets) add(lines.lineAt(brackets.start), lines.lineAt(brackets.end) - 1);
    if (node.type === 'Heredoc') add(lines.lineAt(node.start), lines.lineAt(node.body.end) - 1);
    if (node.type === 'ResourceBody') add(lines.lineAt(node.start), lines.lineAt(node.end));
  });

  let [first, last] = [0, -1];
  for (const { start, end } of file.comments) {
    const line = lines.lineAt(start);
    if (file.text.slice(lines.startOf(line), start).trim() !== '') continue;
    if (line !== last + 1) {
      add(first, last, true);
      first = line;
    }
    last = lines.lineAt(end);
  }
  add(first, last, true);
  return [...byLine.values()].sort((a, b) => a.firstLine - b.firstLine);
}

import { groupBy } from '@pplint/base/collections';
import type { Edit, Token } from '@pplint/grammar';
import { arrowColumn, columnOf } from '@pplint/grammar/layout';
import type { SourceFile } from '@pplint/project';
import { closes, opens } from '../brackets.ts';

/** A token that can stand in a column, and the spaces before it. */
interface Row {
  readonly token: Token;
  readonly column: number;
  readonly gap: number;
}

function rowOf(text: string, token: Token): Row {
  let gap = 0;
  while (text[token.start - gap - 1] === ' ') gap++;
  return { token, column: columnOf(text, token.start), gap };
}

/** The arrows of each body, the `=` of each paragraph, and the variables of each parameter list. */
function tablesIn({ text, tokens }: SourceFile): Row[][] {
  const tables = new Map<string, Row[]>();
  const levels = [{ isList: false, body: -1, paragraph: -1 }];
  for (const [index, token] of tokens.entries()) {
    const level = levels.at(-1)!;
    if (token.kind === ';') level.body = index;
    if (!level.isList && /\n\s*\n/.test(text.slice(tokens[index - 1]?.end ?? 0, token.start))) level.paragraph = index;
    const isArrow = token.kind === '=>' || token.kind === '+>';
    if (isArrow || token.kind === '=' || (token.kind === 'variable' && level.isList)) {
      const key = isArrow ? `=> ${level.body}` : `${token.kind} ${level.paragraph}`;
      tables.set(key, tables.get(key) ?? []);
      tables.get(key)!.push(rowOf(text, token));
    }
    if (opens(token)) levels.push({ isList: token.kind === '(', body: index, paragraph: index });
    else if (closes(token) && levels.length > 1) levels.pop();
  }
  return [...tables.values()];
}

/** Arrows are meant to line up, if they all do. Anything else may do so by chance, unless one of them is padded. */
function columnsIn(table: readonly Row[]): Row[][] {
  const columns = [...groupBy(table, ({ column }) => column).values()];
  return columns.filter((rows) => {
    if (rows.length < 2 || rows.some(({ gap }) => gap === 0)) return false;
    return rows[0]!.token.text.endsWith('>') ? columns.length === 1 : rows.some(({ gap }) => gap > 1);
  });
}

/** The padding that keeps each column in line once the names are replaced. */
export function padding(file: SourceFile, names: readonly Edit[]): Edit[] {
  const { lines } = file;
  const byLine = groupBy(names, ({ start }) => lines.lineAt(start));
  const shiftOf = ({ token }: Row): number =>
    (byLine.get(lines.lineAt(token.start)) ?? [])
      .filter(({ end }) => end <= token.start)
      .reduce((sum, { start, end, text }) => sum + text.length - (end - start), 0);

  // From the left, since a column moves those after it.
  const columns = tablesIn(file)
    .flatMap(columnsIn)
    .sort(([a], [b]) => a!.column - b!.column);
  return columns.flatMap((rows) => {
    if (rows.every((row) => shiftOf(row) === 0)) return [];
    const textEnds = rows.map((row) => row.column - row.gap + shiftOf(row));
    const isTight = rows.some(({ gap }) => gap === 1);
    const column = Math.max(arrowColumn(textEnds), isTight ? 0 : rows[0]!.column);
    return rows.flatMap(({ token, gap }, index) => {
      const edit = { start: token.start - gap, end: token.start, text: ' '.repeat(column - textEnds[index]!) };
      if (edit.text.length === gap) return [];
      const line = lines.lineAt(token.start);
      byLine.set(line, [...(byLine.get(line) ?? []), edit]);
      return edit;
    });
  });
}

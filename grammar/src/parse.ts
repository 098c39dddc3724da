import { lex } from './lexer/lex.ts';
import type { Dialect, Parsed } from './parsed.ts';
import { buildTree } from './parser/parser.ts';
import { Stopped } from './parser/recovery.ts';

/** Which language a file holds, going by its path. */
export function dialectOf(path: string): Dialect {
  if (path.endsWith('.epp')) return 'epp';
  return /(?:^|[\\/])plans[\\/]/.test(path) ? 'plan' : 'manifest';
}

/** Always gives a tree, however broken the text. */
export function parse(text: string, dialect: Dialect = 'manifest'): Parsed {
  try {
    return pass(text, dialect, false);
  } catch (error) {
    if (!(error instanceof Stopped)) throw error;
    return pass(text, dialect, true);
  }
}

function pass(text: string, dialect: Dialect, lenient: boolean): Parsed {
  const scanner = lex(text, dialect, lenient);
  const tree = buildTree(scanner);
  const { tokens, comments, problems } = scanner;
  return { text, dialect, tree, tokens, comments, errors: problems.list, recovered: problems.recovered };
}

import type { Program } from './ast.ts';
import { lex } from './lexer/lex.ts';
import type { Scanner } from './lexer/scanner.ts';
import type { Dialect, Parsed, SyntaxProblem, Token } from './parsed.ts';
import { buildTree } from './parser/parser.ts';
import { Stopped } from './parser/recovery.ts';
import { MAX_CHAIN, MAX_DEPTH, MAX_NESTING, TooDeep } from './problems.ts';
import { inSourceOrder, withoutEchoes } from './triage.ts';
import { validate } from './validation/validate.ts';

/** Dense code beyond this can take gigabytes to check. */
const MAX_MEGABYTES = 4;

/** Which language a file holds, going by its path. */
export function dialectOf(path: string): Dialect {
  if (path.endsWith('.epp')) return 'epp';
  if (!path.includes('plans')) return 'manifest';
  const folders = path.split(/[\\/]/);
  const plans = folders.lastIndexOf('plans');
  // `manifests/plans/gold.pp` holds a class, and so does a module named `plans`.
  return plans !== -1 && folders[plans - 1] !== 'manifests' && !folders.includes('manifests', plans)
    ? 'plan'
    : 'manifest';
}

/** The problem that says which of our limits kept the code from being read. It is no fault of the code. */
export function limitOf({ errors: [first] }: Pick<Parsed, 'errors'>): SyntaxProblem | undefined {
  return first?.code === 'too_large' || first?.code === 'too_deep' ? first : undefined;
}

/** Always gives a tree, however broken the text. */
export function parse(text: string, dialect: Dialect = 'manifest'): Parsed {
  if (text.length > MAX_MEGABYTES * 1024 * 1024) {
    const message = `the code is larger than pplint's limit of ${MAX_MEGABYTES} MB`;
    return refusal(text, dialect, {
      start: 0,
      end: 0,
      code: 'too_large',
      message,
      help: 'split the file, or exclude it',
    });
  }
  try {
    return parseWithinLimits(text, dialect);
  } catch (error) {
    if (!(error instanceof TooDeep)) throw error;
    return refusal(text, dialect, depthProblem(error));
  }
}

/**
 * The strict pass reads the text exactly as Puppet does, and alone decides whether it is valid. Only if it is not does
 * the lenient pass guess what was meant, so no guess can ever reject working code.
 */
function parseWithinLimits(text: string, dialect: Dialect): Parsed {
  const strictScanner = lex(text, dialect, false);
  let strict: Parsed | undefined;
  let stop: SyntaxProblem | undefined;
  try {
    strict = finish(strictScanner, buildTree(strictScanner), undefined);
    if (strict.errors.every(({ code }) => code === 'byte_order_mark')) return strict;
  } catch (error) {
    if (!(error instanceof Stopped)) throw error;
    stop = error.problem;
  }
  const scanner = lex(text, dialect, true);
  const tree = buildTree(scanner);
  if (scanner.problems.list.length === 0) {
    if (strict) return strict;
    scanner.problems.guess(stop!, stop!.code, stop!.message, stop);
  }
  return finish(scanner, tree, stop);
}

/** The tokens that `parse` gives for a text without errors. */
export function tokensOf(text: string, dialect: Dialect): readonly Token[] {
  return lex(text, dialect, false).tokens;
}

function finish(scanner: Scanner, tree: Program, stop: SyntaxProblem | undefined): Parsed {
  const { text, dialect, tokens, comments, problems } = scanner;
  const { recovered } = problems;
  // Validation also bounds the depth of the tree, so it runs even where its verdict on guessed code is of no use.
  const verdict = validate(tree, text, dialect, parse);
  const errors = recovered
    ? withoutEchoes(problems.list, text, stop)
    : inSourceOrder([...problems.list, ...verdict.errors]);
  return {
    text,
    dialect,
    tree,
    tokens,
    comments,
    errors,
    puppet8Errors: recovered ? [] : verdict.puppet8Errors,
    recovered,
  };
}

function depthProblem({ at }: TooDeep): SyntaxProblem {
  return {
    start: at.start,
    end: at.end,
    code: 'too_deep',
    message: `the code is beyond pplint's limits of ${MAX_NESTING} levels of nesting, and in one chain ${MAX_CHAIN} operators or ${MAX_DEPTH} calls, indexes or comparisons`,
    help: 'split the expression, and keep its parts in variables',
  };
}

function refusal(text: string, dialect: Dialect, error: SyntaxProblem): Parsed {
  const whole = { start: 0, end: text.length };
  const tree: Program = {
    type: 'Program',
    ...whole,
    parameters: undefined,
    statements: [{ type: 'Invalid', ...whole }],
  };
  return { text, dialect, tree, tokens: [], comments: [], errors: [error], puppet8Errors: [], recovered: true };
}

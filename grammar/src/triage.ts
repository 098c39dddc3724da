import { Lines } from './lines.ts';
import type { SyntaxProblem } from './parsed.ts';

/** More would help nobody, as when the file is not Puppet code at all. */
const MAX_ERRORS = 100;

/** Faults that swallow the rest of the file, closing brackets included. */
const SWALLOWING = new Set(['unclosed_comment', 'unclosed_heredoc', 'unclosed_quote', 'unclosed_tag']);

/** Sorts, and keeps the first of the problems that start at one place. */
export function inSourceOrder(problems: readonly SyntaxProblem[]): SyntaxProblem[] {
  return problems
    .toSorted((a, b) => a.start - b.start)
    .filter((problem, index, sorted) => problem.start !== sorted[index - 1]?.start)
    .slice(0, MAX_ERRORS);
}

/** Drops the errors of a recovered parse that merely follow from another. `stop` is where Puppet gives up. */
export function withoutEchoes(
  problems: readonly SyntaxProblem[],
  text: string,
  stop: SyntaxProblem | undefined,
): SyntaxProblem[] {
  const lines = new Lines(text);
  const lineOf = (problem: SyntaxProblem): number => lines.lineAt(problem.start);
  const others = problems.filter(({ code }) => code !== 'unclosed_bracket');
  let brackets = problems.filter(({ code }) => code === 'unclosed_bracket');

  const swallowedFrom = others.find(({ code }) => SWALLOWING.has(code))?.start;
  if (swallowedFrom !== undefined) brackets = brackets.filter(({ start }) => start > swallowedFrom);
  if (stop && stop.start < text.length) {
    // The file goes wrong before its end, so that is the place to show, with the bracket as its likely cause.
    const cause = brackets.find(({ start }) => start < stop.start);
    brackets = brackets.filter(({ start }) => start >= stop.start);
    if (cause && !others.some((other) => other.code !== 'byte_order_mark' && lineOf(other) <= lineOf(stop))) {
      brackets.push(lineOf(cause) === lineOf(stop) ? cause : seenFrom(stop, cause, text));
    }
  }

  let lastLine = 0;
  const kept = [...others, ...brackets]
    .toSorted((a, b) => a.start - b.start)
    .filter((problem) => {
      if (problem.code === 'byte_order_mark') return true;
      const isEcho = lineOf(problem) === lastLine && !problem.fix;
      lastLine = lineOf(problem);
      return !isEcho;
    });
  return kept.slice(0, MAX_ERRORS);
}

function seenFrom({ start, end }: SyntaxProblem, bracket: SyntaxProblem, text: string): SyntaxProblem {
  const message = `an earlier '${text.slice(bracket.start, bracket.end) || '{'}' is still open here`;
  return {
    ...bracket,
    start,
    end,
    message,
    related: [{ start: bracket.start, end: bracket.end, message: 'opened here' }],
  };
}

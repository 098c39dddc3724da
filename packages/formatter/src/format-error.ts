import type { Position, SyntaxProblem } from '@pplint/grammar';

/** Why a text was not formatted. */
export class FormatError extends Error {
  override readonly name = 'FormatError';
  /**
   * `syntax`: the text does not parse. `limit`: it is too large or too deep for pplint. `bug`: formatting would have
   * changed its meaning or lost a comment.
   */
  readonly reason: 'syntax' | 'limit' | 'bug';
  /** Except for a bug: the first problem, with its offsets. */
  readonly problem: SyntaxProblem | undefined;
  /** Where that problem starts. */
  readonly position: Position | undefined;

  constructor(reason: FormatError['reason'], message: string, problem?: SyntaxProblem, position?: Position) {
    super(message);
    this.reason = reason;
    this.problem = problem;
    this.position = position;
  }
}

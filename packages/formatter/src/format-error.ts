import type { Position, SyntaxProblem } from '@pplint/grammar';

/** Why a text was not formatted. */
export class FormatError extends Error {
  override readonly name = 'FormatError';
  /** `syntax`: the text does not parse. `bug`: formatting would have changed its meaning or lost a comment. */
  readonly reason: 'syntax' | 'bug';
  /** For `syntax`: the first problem, with its offsets. */
  readonly problem: SyntaxProblem | undefined;
  /** For `syntax`: where the problem starts. */
  readonly position: Position | undefined;

  constructor(reason: 'syntax' | 'bug', message: string, problem?: SyntaxProblem, position?: Position) {
    super(message);
    this.reason = reason;
    this.problem = problem;
    this.position = position;
  }
}

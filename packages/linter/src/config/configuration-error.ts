import type { ProjectProblem } from '@pplint/project';
import { UserError } from '../finding.ts';

/** Mistakes in a `pplint.yaml`, with their places for an editor to mark. */
export class ConfigurationError extends UserError {
  readonly mistakes: readonly ProjectProblem[];

  constructor(lines: readonly string[], mistakes: readonly ProjectProblem[]) {
    super(...lines);
    this.mistakes = mistakes;
  }
}

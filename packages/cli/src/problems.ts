import { UserError } from '@pplint/linter';
import type { Project, ProjectProblem } from '@pplint/project';
import { blindSpotNotices } from './check/coverage.ts';
import { printFailures } from './failures.ts';
import { shown } from './files.ts';
import { printNotice } from './terminal.ts';

export function describeProblem(project: Project, { path, start, message }: ProjectProblem): string {
  const line = project.text(path)?.lines.lineAt(start);
  return `${shown(path)}${line ? `:${line}` : ''}: ${message}`;
}

/** For a command other than a check: names what it cannot read of the project's layout. */
export function tellUnread(project: Project): void {
  const spots = project.blindSpots();
  printFailures(spots.flatMap(({ failure }) => failure ?? []));
  blindSpotNotices(spots).forEach(printNotice);
}

/** Throws a UserError for the first problem, if there is one. */
export function refuseProblems(project: Project, [problem]: readonly ProjectProblem[]): void {
  if (problem) throw new UserError(describeProblem(project, problem));
}

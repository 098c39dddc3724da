import { UserError } from '@pplint/linter';
import type { Project, ProjectProblem } from '@pplint/project';
import { shown } from './files.ts';

export function describeProblem(project: Project, { path, start, message }: ProjectProblem): string {
  const line = project.text(path)?.lines.lineAt(start);
  return `${shown(path)}${line ? `:${line}` : ''}: ${message}`;
}

/** Throws a UserError for the first problem, if there is one. */
export function refuseProblems(project: Project, [problem]: readonly ProjectProblem[]): void {
  if (problem) throw new UserError(describeProblem(project, problem));
}

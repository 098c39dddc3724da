import type { Project } from '@pplint/project';

/** What names mean in one project. */
export class Analysis {
  readonly project: Project;

  constructor(project: Project) {
    this.project = project;
  }
}

import { type Project, RUN_INSTALL } from '@pplint/project';

export interface ProjectSummary {
  readonly root: string;
  readonly modulepath: readonly string[];
  /** The modules that are not seen, and that `pplint install` would bring. */
  readonly installable: readonly string[];
}

export const summaryOf = (project: Project): ProjectSummary => ({
  root: project.root,
  modulepath: project.modulepath(),
  installable: project.blindSpots().flatMap(({ subject, help }) => (help === RUN_INSTALL ? subject : [])),
});

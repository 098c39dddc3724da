import type { Project } from './project-interface.ts';

/** Puppet loads it by a name or as a main manifest, which it does with no example or test. */
export const isLoadable = (project: Project, path: string): boolean =>
  project.autoloadName(path) !== undefined || project.mainManifests().includes(path);

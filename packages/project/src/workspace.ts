import { Files } from './files.ts';
import type { GitIgnore } from './gitignore.ts';
import type { Inputs } from './queries/inputs.ts';
import { checkoutOf } from './layout/checkout.ts';
import { layoutOf, type Root } from './layout/layout.ts';
import { rootFinder } from './layout/roots.ts';
import type { ProjectOptions } from './model.ts';
import { parentOf } from './paths.ts';
import type { Project } from './project-interface.ts';
import { createProject } from './project.ts';
import { Site } from './site.ts';

/** The projects that a run or an editor touches. They share each parsed file. */
export class Workspace {
  readonly gitIgnore: GitIgnore;
  readonly #files: Files;
  readonly #rootOf: (directory: string) => Root;
  readonly #projectAt: (directory: string) => Project;

  constructor(inputs: Inputs, options: ProjectOptions = {}) {
    const files = new Files(inputs);
    const rootOf = rootFinder(files);
    // A project reads nothing until it is asked, so it stays the same object through edits.
    const projects = new Map<string, Project>();
    this.gitIgnore = files.gitIgnore;
    this.#files = files;
    this.#rootOf = rootOf;
    const projectFor = (root: Root): Project => {
      const key = `${root.shape} ${root.directory}`;
      let project = projects.get(key);
      if (!project) projects.set(key, (project = createProject(new Site(files, root, options), rootOf)));
      return project;
    };
    /** The environment around some modules, if a script or an option puts them on its modulepath. */
    const userOf = inputs.memo(({ directory, shape }: Root): Project | undefined => {
      const outer = rootOf(parentOf(directory));
      if (outer.shape !== 'environment') return undefined;
      const project = projectFor(outer);
      return project.modulepath().includes(shape === 'module' ? parentOf(directory) : directory) ? project : undefined;
    });
    this.#projectAt = (directory) => {
      const root = rootOf(directory);
      return ((root.shape === 'module' || root.shape === 'modules') && userOf(root)) || projectFor(root);
    };
  }

  /** The project that a file or directory belongs to. The file need not exist. */
  projectOf(path: string): Project {
    return this.#projectAt(this.#directoryOf(path));
  }

  /** The folders that come with the project of a path: its checkout first, and then any modules beside that. */
  groundOf(path: string): string[] {
    const root = this.#rootOf(this.#directoryOf(path));
    return [checkoutOf(this.#files.inputs, root.directory), ...layoutOf(this.#files, root).neighbours];
  }

  #directoryOf(path: string): string {
    return !/\.e?pp$/.test(path) && this.#files.inputs.kind(path) === 'directory' ? path : parentOf(path);
  }
}

import { Analysis } from '@pplint/analysis';
import { perObject } from '@pplint/base/collections';
import { Inputs, type Project, type ProjectOptions, Workspace } from '@pplint/project';

/**
 * The project as it would be if one file had another text. Rules ask the project for what a data file says, so a text
 * that is partly fixed needs a project of its own. The real one, and all that rests on it, stays as it is.
 */
export class Drafts {
  readonly #real: Inputs;
  readonly #inputs: Inputs;
  readonly #workspace: Workspace;
  readonly #analysisOf = perObject((project: Project) => new Analysis(project));
  #draft: { readonly path: string; readonly text: string } | undefined;
  #revision: number;

  constructor(real: Inputs, options: ProjectOptions) {
    this.#real = real;
    this.#revision = real.revision;
    this.#inputs = new Inputs({
      read: (path) => (path === this.#draft?.path ? this.#draft.text : real.read(path)),
      kind: (path) => real.kind(path),
      list: (directory) => real.list(directory),
      obstacles: (directory) => real.obstacles(directory),
      realPath: (path) => real.realPath(path),
    });
    this.#workspace = new Workspace(this.#inputs, options);
  }

  /** It holds until the next call. */
  analysisWith(path: string, text: string): Analysis {
    const earlier = this.#draft;
    this.#draft = { path, text };
    if (this.#revision !== this.#real.revision) this.#inputs.refresh();
    this.#revision = this.#real.revision;
    if (earlier) this.#inputs.edited(earlier.path);
    this.#inputs.edited(path);
    return this.#analysisOf(this.#workspace.projectOf(path));
  }
}

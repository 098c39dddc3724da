import { homedir } from 'node:os';
import { Boundary, type Host, Inputs, joinPath, type ProjectOptions, toAbsolute, Workspace } from '@pplint/project';

export type Unbounded = Pick<Host, 'kind' | 'list' | 'read'>;

/** A file may have become a link since it was listed. */
class BoundedInputs extends Inputs {
  readonly #boundary: Boundary;

  constructor(boundary: Boundary) {
    super(boundary);
    this.#boundary = boundary;
  }

  override edited(path: string): void {
    this.#boundary.forget();
    super.edited(path);
  }

  override refresh(): void {
    this.#boundary.forget();
    super.refresh();
  }
}

/** What a run may read: what the user named, and the checkouts that hold it. Nothing that a repository says adds to it. */
export class Reach {
  readonly inputs: Inputs;
  readonly #host: Host;
  readonly #boundary: Boundary;

  constructor(host: Host, cwd: string) {
    this.#host = host;
    this.#boundary = new Boundary(host, cwd);
    this.inputs = new BoundedInputs(this.#boundary);
    this.admit('/etc/puppet-lint.rc', joinPath(toAbsolute(homedir()), '.puppet-lint.rc'));
  }

  get fingerprint(): string {
    return this.#boundary.fingerprint;
  }

  get admitted(): readonly string[] {
    return this.#boundary.admitted;
  }

  /** For custom rules, which run and so could read anything themselves. */
  get unbounded(): Unbounded {
    const admitted = (path: string): string => (this.admit(path), path);
    return {
      kind: (path) => this.inputs.kind(path),
      list: (path) => this.inputs.list(admitted(path)),
      read: (path) => this.inputs.read(admitted(path)),
    };
  }

  covers(path: string): boolean {
    return this.#boundary.covers(path);
  }

  /** Allows reading these files and folders, because the user chose them. */
  admit(...paths: readonly (string | undefined)[]): void {
    const changed = paths.filter((path) => path !== undefined && this.#boundary.admit(path));
    if (changed.length > 0) this.inputs.refresh();
  }

  admitOptions({ modulepath = [], enc, facts, hieraConfig }: ProjectOptions): void {
    this.admit(...modulepath, enc, facts, hieraConfig);
  }

  /** Admits the checkout that holds the path. What is read to find it is thrown away. */
  enter(path: string): void {
    for (const folder of new Workspace(new Inputs(this.#host)).groundOf(path))
      if (!this.covers(folder)) this.admit(folder);
  }
}

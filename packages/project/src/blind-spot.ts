import type { Obstacle } from './host.ts';
import type { Location } from './model.ts';
import { relativePath } from './paths.ts';

export type BlindSpotKind =
  /** A module that is declared or used, and not installed. */
  | 'module'
  /** A module that is installed at another version than the one that the server deploys. */
  | 'stale_module'
  /** A folder of the modulepath that is not in the checkout, or a list of modules that cannot be read in full. */
  | 'modulepath'
  /** A Hiera level or layer whose data is not in the checkout, or is in a form that pplint cannot read. */
  | 'hiera_level'
  /** Whatever gives nodes their classes and parameters from outside the repository. */
  | 'classifier'
  /** A file or folder that cannot be read or parsed, or a link that is not followed. */
  | 'file'
  /** A setting that names something that does not exist. */
  | 'setting'
  /** Work that was given up at one of pplint's limits. */
  | 'limit'
  /** Code whose effect depends on a value that is not known, such as a computed class name. */
  | 'code';

/** Something that pplint could not see, read or finish, so that a clean run says nothing of it. */
export interface BlindSpot {
  readonly kind: BlindSpotKind;
  /** A name, or a path from the project's root. With the kind it tells one blind spot from another. */
  readonly subject: string;
  /** A clause that stands alone and names the subject, such as `data/a.yaml is a link to nothing`. */
  readonly message: string;
  /** What would let pplint see it. */
  readonly help: string;
  readonly at?: Location | undefined;
  /** The module that it hides whole, which is then not called absent as well. */
  readonly module?: string | undefined;
  /** Set where the system refuses a read, so that a check fails. */
  readonly failure?: { readonly path: string; readonly message: string } | undefined;
}

/** The help for each module that an install would bring. */
export const RUN_INSTALL = 'run `pplint install`';

const REMEDIES: Partial<Record<Obstacle['failure'], string>> = {
  outside: 'pplint reads outside the repository only what you name, as a path or with `--modulepath`',
  dangling: 'put its target in place, or list it under `exclude` in pplint.yaml',
};

export function unreadBlindSpot(root: string, { path, failure, message }: Obstacle): BlindSpot {
  const subject = relativePath(root, path);
  const help = REMEDIES[failure] ?? 'make it readable text, or list it under `exclude` in pplint.yaml';
  return {
    kind: 'file',
    subject,
    message: `${subject} is skipped: ${message}`,
    help,
    at: { path, start: 0, end: 0 },
    failure: failure === 'unreadable' ? { path, message } : undefined,
  };
}

import type { Range } from '@pplint/grammar';
import type { Location } from '@pplint/project';

/** Something wrong in task metadata, a YAML plan or `bolt-project.yaml`. The message is a whole sentence. */
export interface BoltFault {
  readonly at: Range;
  readonly message: string;
  readonly help?: string | undefined;
  /** Bolt fails on it. Otherwise Bolt goes on, but hardly as was meant. */
  readonly isRefused: boolean;
  /** The word that was probably meant, and the one at the place. */
  readonly slip?: { readonly written: string; readonly meant: string } | undefined;
  readonly related?: readonly { readonly at: Location; readonly message: string }[] | undefined;
}

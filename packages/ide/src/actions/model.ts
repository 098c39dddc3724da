import type { Finding } from '@pplint/linter';
import type { Change } from '../code.ts';

export interface Action extends Change {
  readonly title: string;
  /** The finding that it answers. */
  readonly finding?: Finding;
  /** An editor may apply it without showing the menu. */
  readonly isPreferred?: boolean;
}

import type { Range } from '@pplint/grammar';
import type { Analysis } from '../analysis.ts';

export interface Secret {
  /** The value, with its escapes read. */
  readonly text: string;
  /** The Hiera key that `onlyIf` asks about. */
  readonly key?: string | undefined;
  /** Where it depends on other files, as for an argument that may go to a Sensitive parameter. Ask as late as you can. */
  readonly onlyIf?: ((analysis: Analysis) => boolean) | undefined;
}

/** The range is inside any quotes. */
export interface WrittenSecret extends Secret, Range {}

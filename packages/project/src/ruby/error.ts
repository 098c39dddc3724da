import type { Range } from '@pplint/grammar';

/** Why Ruby cannot parse some code. */
export interface RubyError extends Range {
  readonly message: string;
}

// What a Puppetfile's Ruby calls, apart from what r10k makes of it.
import type { Range } from '@pplint/grammar';
import type { RubyError } from '../ruby/error.ts';

export interface Argument extends Range {
  /** `undefined` is a name that Ruby is certain not to know. */
  readonly kind: 'string' | 'symbol' | 'number' | 'boolean' | 'nil' | 'undefined' | 'computed';
  /** Of a literal, or of a text made of literals and variables that hold one. */
  readonly value: string | undefined;
}

export interface Option {
  readonly key: Argument & { readonly value: string };
  readonly value: Argument;
}

/** A statement that calls a method by name alone. The range is that of the name. */
export interface PuppetfileCall extends Range {
  readonly name: string;
  /** A splat among the options counts as one of these. */
  readonly positional: readonly Argument[];
  /** Undefined if it is given no hash. */
  readonly options: readonly Option[] | undefined;
  /** It stands before an `if` or the like, so it may never be run. */
  readonly isConditional: boolean;
  /** Ruby or the file itself may have a method of that name. */
  readonly isKnown: boolean;
}

export interface PuppetfileCode {
  readonly calls: readonly PuppetfileCall[];
  /** It has code that may call more than is listed. */
  readonly hasOtherRuby: boolean;
  readonly errors: readonly RubyError[];
}

import type { Range } from '@pplint/grammar';

/** The range holds the whole name, without `@` or quotes. */
export interface ErbName extends Range {
  readonly name: string;
}

/** The `'os'` of `@facts['os']`. */
export interface ErbKey extends ErbName {
  /** From the variable to this key's bracket. */
  readonly expression: Range;
}

/** A variable that an ERB template reads. Its name is qualified as written. */
export interface ErbRead extends ErbName {
  /** `instance` is `@a`. `scope` is `scope['a']` or `scope.lookupvar('a')`. `test` is `has_variable?('a')` and the like. */
  readonly form: 'instance' | 'scope' | 'test';
  readonly expression: Range;
  /** The literal ones that follow it. */
  readonly keys: readonly ErbKey[];
}

/** A name that is no local variable of the template, nor a method that every template has. */
export interface ErbBareName extends ErbName {
  /** It has no arguments and no block, so it is written as a variable is. */
  readonly isLone: boolean;
  /** Every rendering reaches it. */
  readonly isCertain: boolean;
}

export interface ErbVariables {
  readonly reads: readonly ErbRead[];
  /** The `@variables` that it sets itself. */
  readonly writes: readonly ErbName[];
  /** Each `$name` that it reads and never sets, which to Ruby is a global of its own. The range lacks the `$`. */
  readonly globals: readonly ErbName[];
  /** Less those that it tests for or rescues. */
  readonly bareNames: readonly ErbBareName[];
  /** Those that it renders in its own scope, as `template()` takes them. */
  readonly templates: readonly string[];
  /** Where it may read a variable without naming it. */
  readonly unnamed: readonly Range[];
  /** It may also read variables that it does not name, there or in those templates. */
  readonly open: boolean;
}

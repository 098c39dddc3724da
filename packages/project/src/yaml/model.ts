import type { Range } from '@pplint/grammar';

/** Typed as Ruby's YAML 1.1 does: `yes` is true and `0644` is 420. The range has any quotes. */
export interface DataScalar extends Range {
  readonly kind: 'scalar';
  readonly value: string | number | boolean | null;
  /** `1.0` is a Float to Puppet, and `1` an Integer. */
  readonly isFloat?: boolean;
  /** Of an Integer in YAML that a number cannot hold exactly. */
  readonly digits?: string;
}

export interface DataList extends Range {
  readonly kind: 'list';
  readonly items: readonly DataNode[];
}

export interface DataEntry {
  /** The key as text. */
  readonly name: string;
  readonly key: DataNode;
  readonly value: DataNode;
}

/** With `<<` merges applied. Of a repeated key, the last. */
export interface DataMap extends Range {
  readonly kind: 'map';
  readonly entries: ReadonlyMap<string, DataEntry>;
}

/** A value that cannot be known: a Ruby tag, a symbol, a date, or `ENC[…]` in Hiera. */
export interface DataUnknown extends Range {
  readonly kind: 'unknown';
  readonly reason: string;
  /** `:name`, and so also `::1`. */
  readonly isSymbol?: boolean;
  /** Whatever it stands for is a String, as with ciphertext. */
  readonly isString?: boolean;
  /** @internal Without its spacing. */
  readonly ciphertext?: string;
}

/** An alias gives the very node of its anchor. */
export type DataNode = DataScalar | DataList | DataMap | DataUnknown;

export interface DataProblem extends Range {
  readonly message: string;
  readonly help?: string;
}

export type DataFormat = 'yaml' | 'json';

/** The first document of a YAML or JSON text. */
export interface DataDocument {
  readonly format: DataFormat;
  /** Undefined if it is empty or cannot be read. */
  readonly root: DataNode | undefined;
  /** What Ruby's parser would refuse too. */
  readonly errors: readonly DataProblem[];
  /** What only one of Puppet's parsers refuses (Puppet Server has its own), and text that they pass over. */
  readonly doubts: readonly DataProblem[];
  /** Dates and Ruby objects. They parse, but Puppet loads no file that holds one. */
  readonly unloadable: readonly DataProblem[];
  /** Bolt loads no file that has one. */
  readonly firstAlias?: Range | undefined;
  /** The limit of ours that kept it from being read. */
  readonly beyondLimit?: string;
  /** False if an error or a limit ended the reading. */
  readonly readable: boolean;
  /** Each entry that a later one in the same mapping replaces. */
  readonly duplicates: readonly { readonly first: DataEntry; readonly again: DataEntry }[];
}

import type { DocTag } from '@pplint/analysis';

export type Tag = Pick<DocTag, 'tag' | 'name' | 'types' | 'text'>;

export interface Parameter {
  readonly name: string;
  readonly text: string;
  readonly type?: string | undefined;
  /** As written. */
  readonly default?: string | undefined;
  /** For an attribute of a resource type. */
  readonly values?: readonly string[] | undefined;
  readonly isProperty?: boolean | undefined;
  readonly isNamevar?: boolean | undefined;
}

export interface Described {
  /** Markdown. */
  readonly text: string;
  /** Without `@param`, which is in `parameters`. */
  readonly tags: readonly Tag[];
  readonly parameters: readonly Parameter[];
}

/** One way to call a function. */
export interface Overload extends Described {
  readonly signature: string;
  readonly returns: string;
}

export type Kind = 'class' | 'define' | 'resourceType' | 'function' | 'dataType' | 'task' | 'plan';

/** One thing that a module offers. */
export interface Entry extends Described {
  readonly kind: Kind;
  readonly name: string;
  readonly language?: 'Puppet Language' | 'Ruby 4.x API' | 'Ruby 3.x API' | undefined;
  readonly overloads?: readonly Overload[] | undefined;
  readonly aliasOf?: string | undefined;
  readonly supportsNoop?: boolean | undefined;
}

export interface ModuleReference {
  readonly entries: readonly Entry[];
  /** Files that could not be read, and whose entries are therefore missing. */
  readonly failures: readonly { readonly path: string; readonly message: string }[];
}

export const tagText = ({ tags }: Described, name: string): string | undefined =>
  tags.find(({ tag, text }) => tag === name && text !== '')?.text;

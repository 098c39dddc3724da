import type { Range } from '@pplint/grammar';
import type { Fix, Severity } from './rule.ts';

/** A place as offsets, and as lines and columns from 1. Columns count code points. The path is absolute. */
export interface Span extends Range {
  readonly path: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export interface Finding extends Span {
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
  readonly help?: string | undefined;
  readonly label?: string | undefined;
  readonly when?: string | undefined;
  readonly related: readonly (Span & { readonly message: string })[];
  readonly fix?: Fix | undefined;
  /** Set when a `lint:ignore` comment covers it. */
  readonly ignored?: { readonly reason: string } | undefined;
}

/** Something that kept pplint from doing its job: an unreadable file, a rule that threw. The run exits 2. */
export interface Failure {
  readonly path?: string | undefined;
  readonly message: string;
}

/** A mistake in the user's arguments or configuration. Its message is all that the user needs to see. */
export class UserError extends Error {}

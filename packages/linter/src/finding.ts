import type { Range } from '@pplint/grammar';
import type { BlindSpot } from '@pplint/project';
import type { Category, Fix, Severity } from './rule.ts';

/** A place as offsets, and as lines and columns from 1. Columns count code points. The path is absolute. */
export interface Span extends Range {
  readonly path: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
  /** It holds a secret, so no report shows its text. */
  readonly secret?: boolean | undefined;
}

export interface Finding extends Span {
  readonly rule: string;
  readonly severity: Severity;
  readonly category: Category;
  readonly message: string;
  readonly help?: string | undefined;
  readonly label?: string | undefined;
  readonly when?: string | undefined;
  readonly related: readonly (Span & { readonly message: string })[];
  readonly involves?: readonly string[] | undefined;
  /** By what is said of them, the nodes and roles whose catalogs show it at this severity, as `node NAME`. */
  readonly sightings?: Readonly<Record<string, readonly string[]>> | undefined;
  readonly fix?: Fix | undefined;
  /** It becomes an error if a catalog gets to the same fault. */
  readonly awaitsCatalog?: boolean | undefined;
  /** Set when a `lint:ignore` comment covers it. */
  readonly ignored?: { readonly reason: string } | undefined;
}

/** Something that kept pplint from doing its job: an unreadable file, a rule that threw. The run exits 2. */
export interface Failure {
  readonly path?: string | undefined;
  /** The rule that threw. */
  readonly rule?: string;
  readonly message: string;
}

/** A mistake in the user's arguments or configuration. Its message is all that the user needs to see. */
export class UserError extends Error {
  /** A line break within one of these comes from a name that it quotes. */
  readonly lines: readonly string[];

  constructor(...lines: string[]) {
    super(lines.join('\n'));
    this.lines = lines;
  }
}

export interface Outcome {
  readonly findings: readonly Finding[];
  readonly failures: readonly Failure[];
  readonly blindSpots?: readonly BlindSpot[] | undefined;
}

const RANK: Record<Severity, number> = { info: 0, warning: 1, error: 2 };

export const isMoreSevere = (a: Finding, b: Finding): boolean => RANK[a.severity] > RANK[b.severity];

/** Reports of one rule on one place are one fault. */
export const faultKey = (finding: Finding): string => `${finding.rule} ${finding.start} ${finding.path}`;

const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

function compareFindings(a: Finding, b: Finding): number {
  return compareText(a.path, b.path) || a.line - b.line || a.column - b.column || compareText(a.rule, b.rule);
}

/** Joins what files and catalogs showed, sorted. Where both saw a fault, the file's finding stays unless it is milder. */
export function mergeFindings(fromFiles: readonly Finding[], fromCatalogs: readonly Finding[]): Finding[] {
  const pending = new Map(fromCatalogs.map((finding) => [faultKey(finding), finding]));
  const rules = new Set(fromCatalogs.map((finding) => finding.rule));
  const kept: Finding[] = [];
  for (const finding of fromFiles) {
    const twin = rules.has(finding.rule) ? pending.get(faultKey(finding)) : undefined;
    const joined: Finding = twin
      ? { ...finding, sightings: twin.sightings, severity: finding.awaitsCatalog ? 'error' : finding.severity }
      : finding;
    if (twin && isMoreSevere(twin, joined)) continue;
    if (twin) pending.delete(faultKey(finding));
    kept.push(twin?.when && !finding.when ? { ...joined, when: twin.when } : joined);
  }
  return [...kept, ...pending.values()].sort(compareFindings);
}

export interface Progress {
  readonly phase: 'files' | 'catalogs';
  readonly done: number;
  readonly total: number;
}

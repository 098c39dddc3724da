import type { Analysis } from '@pplint/analysis';
import type { Catalog, Catalogs, EntryPoint } from '@pplint/catalog';
import type { SourceFile, TextFile } from '@pplint/project';
import type { EnabledRule } from './config/rule-selection.ts';
import { type Failure, faultKey, type Finding, isMoreSevere, type Outcome } from './finding.ts';
import type { Report, SharedSettings } from './rule.ts';
import { findSuppressions, suppressionOf, type Suppressions } from './suppression.ts';
import { type FileOf, messageOf, ruleFailure, toFinding } from './to-finding.ts';

export interface CatalogJob {
  readonly entryPoint: EntryPoint;
  readonly catalogs: Catalogs;
  readonly analysis: Analysis;
  readonly settings: SharedSettings;
  /** The rules that are on for some file. */
  readonly rules: readonly EnabledRule[];
  readonly rulesFor: (path: string) => readonly EnabledRule[];
}

export interface CatalogOutcome extends Outcome {
  readonly reached: readonly string[];
}

const suppressionsByFile = new WeakMap<TextFile, Suppressions>();

function suppressionsOf(file: TextFile | SourceFile): Suppressions {
  let suppressions = suppressionsByFile.get(file);
  if (!suppressions) suppressionsByFile.set(file, (suppressions = findSuppressions(file)));
  return suppressions;
}

/** Evaluates one entry point, and keeps only what the rules say of its catalog. */
export function checkCatalog(job: CatalogJob): CatalogOutcome {
  const { entryPoint, analysis, settings } = job;
  const { project } = analysis;
  let catalog: Catalog;
  try {
    catalog = job.catalogs.evaluate(entryPoint);
  } catch (error) {
    if (process.env['PPLINT_DEBUG']) console.error(error);
    const message = `evaluating ${entryPoint.name} failed, which is a bug in pplint: ${messageOf(error)}`;
    return { findings: [], failures: [{ path: entryPoint.path, message }], reached: [] };
  }

  const fileOf: FileOf = ({ path = '' }) => {
    const file = /\.e?pp$/.test(path) ? project.source(path) : project.text(path);
    if (!file) throw new Error('a place in a catalog needs the path of a readable file');
    return file;
  };
  const findings: Finding[] = [];
  const failures: Failure[] = [];
  for (const { rule, options, origin } of job.rules) {
    const report = (found: Report): void => {
      const file = fileOf(found.at);
      const enabled = job.rulesFor(file.path).find((candidate) => candidate.rule === rule);
      if (!enabled) return;
      const finding = toFinding(found, enabled, fileOf);
      const suppression = suppressionOf(suppressionsOf(file), rule.name, finding.line);
      findings.push(suppression ? { ...finding, ignored: { reason: suppression.reason } } : finding);
    };
    try {
      rule.checkCatalog?.({ catalog, options, settings, project, analysis, report });
    } catch (error) {
      failures.push(ruleFailure(rule, origin, error, entryPoint.path));
    }
  }
  return { findings, failures, reached: catalog.reached };
}

interface Fault {
  finding: Finding;
  entryPoint: EntryPoint;
  readonly seenBy: Set<EntryPoint>;
  readonly files: Set<string>;
}

/** Folds the findings of many catalogs into one for each fault. */
export class Faults {
  readonly #faults = new Map<string, Fault>();

  add(entryPoint: EntryPoint, finding: Finding): void {
    const key = faultKey(finding);
    let fault = this.#faults.get(key);
    if (!fault) this.#faults.set(key, (fault = { finding, entryPoint, seenBy: new Set(), files: new Set() }));
    if (isMoreSevere(finding, fault.finding)) Object.assign(fault, { finding, entryPoint });
    fault.seenBy.add(entryPoint);
    fault.files.add(finding.path);
    for (const { path } of finding.related) fault.files.add(path);
    for (const path of finding.involves ?? []) fault.files.add(path);
  }

  /** Those that touch one of the files. One that lies in code that is not the user's is shown from the user's side. */
  touching(files: ReadonlySet<string>, isOwn: (path: string) => boolean): Finding[] {
    return [...this.#faults.values()].flatMap((fault) => {
      if (![...fault.files].some((path) => files.has(path))) return [];
      const finding = fromOwnSide(fault.finding, (path) => files.has(path) || isOwn(path));
      return finding ? { ...finding, message: finding.message + othersOf(fault) } : [];
    });
  }
}

function fromOwnSide(finding: Finding, isOwn: (path: string) => boolean): Finding | undefined {
  if (isOwn(finding.path)) return finding;
  const own = finding.related.find(({ path }) => isOwn(path));
  if (!own) return undefined;
  const { path, start, end, line, column, endLine, endColumn, label = 'here' } = finding;
  const theirs = { path, start, end, line, column, endLine, endColumn, message: label };
  const related = [theirs, ...finding.related.filter((other) => other !== own)];
  return { ...finding, ...own, message: finding.message, label: own.message, related, fix: undefined };
}

function othersOf({ entryPoint, seenBy }: Fault): string {
  const others = [...seenBy].filter((other) => other !== entryPoint);
  const counts = (['node', 'role'] as const).flatMap((kind) => {
    const alike = [...seenBy].reduce((sum, seen) => sum + (seen.kind === kind ? (seen.alike?.length ?? 0) : 0), 0);
    const count = alike + others.filter((other) => other.kind === kind).length;
    return count === 0 ? [] : `${count} ${kind === entryPoint.kind ? 'other ' : ''}${kind}${count === 1 ? '' : 's'}`;
  });
  return counts.length === 0 ? '' : ` (and ${counts.join(', ')})`;
}

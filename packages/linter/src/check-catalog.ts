import type { Analysis, Redactor } from '@pplint/analysis';
import type { Catalog, CatalogCoverage, CatalogDoubts, Catalogs, EntryPoint } from '@pplint/catalog';
import { type BlindSpot, fileAt } from '@pplint/project';
import type { EnabledRule } from './config/rule-selection.ts';
import type { Failure, Finding, Outcome } from './finding.ts';
import { fromOwnSide } from './own-side.ts';
import { restOnRedaction } from './redact/basis.ts';
import { redacted } from './redact/findings.ts';
import { redactedBlindSpot, redactedFailure } from './redact/remarks.ts';
import type { Report, SharedSettings } from './rule.ts';
import { suppressionOf, suppressionsIn } from './suppression.ts';
import { type FileOf, messageOf, ruleFailure, toFinding } from './to-finding.ts';

export interface CatalogJob {
  readonly entryPoint: EntryPoint;
  readonly catalogs: Catalogs;
  readonly analysis: Analysis;
  readonly settings: SharedSettings;
  /** The rules that are on for some file. */
  readonly rules: readonly EnabledRule[];
  readonly rulesFor: (path: string) => readonly EnabledRule[];
  readonly isOwn: (path: string) => boolean;
  readonly isForCensus: boolean;
  /** What would be an error may come as a warning. */
  readonly isGlance: boolean;
}

export interface CatalogOutcome extends Outcome {
  readonly reached: readonly string[];
  /** Only for a census. */
  readonly doubts?: CatalogDoubts;
  /** Undefined if the evaluation failed. */
  readonly coverage?: CatalogCoverage;
}

/** Evaluates one entry point, and keeps only what the rules say of its catalog. */
export function checkCatalog(job: CatalogJob): CatalogOutcome {
  const { entryPoint, analysis, settings } = job;
  const { project } = analysis;
  let catalog: Catalog;
  try {
    // A custom rule may look at a file's content.
    const skipsText = job.rules.every(({ origin }) => origin === undefined);
    catalog = job.catalogs.evaluate(entryPoint, { skipsText, isGlance: job.isGlance });
  } catch (error) {
    if (process.env['PPLINT_DEBUG']) console.error(error);
    const message = `evaluating ${entryPoint.name} failed, which is a bug in pplint: ${messageOf(error)}`;
    return { findings: [], failures: [{ path: entryPoint.path, message }], reached: [] };
  }

  const fileOf: FileOf = ({ path = '' }) => {
    const file = fileAt(project, { path });
    if (!file) throw new Error('a place in a catalog needs the path of a readable file');
    return file;
  };
  const findings: Finding[] = [];
  const failures: Failure[] = [];
  const blindSpots: BlindSpot[] = [];
  const couldNotCheck = (blindSpot: BlindSpot): void => void blindSpots.push(blindSpot);
  for (const { rule, options, origin } of job.rules) {
    const report = (written: Report): void => {
      const found = fromOwnSide(written, (place) => job.isOwn(fileOf(place).path));
      const file = fileOf(found.at);
      const enabled = job.rulesFor(file.path).find((candidate) => candidate.rule === rule);
      if (!enabled) return;
      const finding = toFinding(found, enabled, fileOf);
      const suppression = suppressionOf(suppressionsIn(project)(file), rule.name, finding.line);
      findings.push(suppression ? { ...finding, ignored: { reason: suppression.reason } } : finding);
    };
    try {
      rule.checkCatalog?.({ catalog, options, settings, project, analysis, report, couldNotCheck });
    } catch (error) {
      failures.push(ruleFailure(rule, origin, error, entryPoint.path));
    }
  }
  const seen = catalog.coverage();
  const ofRules = blindSpots.map((spot) => ({ ...spot, uses: 1, hides: 'value' as const, quotesValue: true }));
  // Finding a catalog's secrets takes time, so it is done only for a text that may hold one.
  const redactor = (): Redactor => project.inputs.track(() => catalog.redactor()).value;
  const remarks = new Map<string, string>();
  const hide = (text: string): string => remarks.set(text, redactor().hide(text)).get(text)!;
  const spots = [...seen.blindSpots, ...ofRules].map((spot) =>
    spot.quotesValue ? redactedBlindSpot(spot, hide) : spot,
  );
  const outcome = {
    findings,
    failures: failures.map((failure) => redactedFailure(failure, hide)),
    reached: catalog.reached,
    ...(job.isForCensus && { doubts: catalog.doubts() }),
    coverage: { ...seen, blindSpots: spots },
  };
  if (findings.length + remarks.size === 0) return outcome;
  const shown = redacted(findings, analysis, fileOf, redactor());
  restOnRedaction(project, redactor(), findings, shown, remarks);
  return { ...outcome, findings: shown };
}

// Runs rules over files and catalogs, with configuration, ignore comments, fixes, baselines and the cache.
// It must not know any rule but `syntax`, or how a finding is printed.
export { acceptedOf, baselineAt, failsRun } from './acceptance.ts';
export { applyBaseline, isBaseline, writeBaseline } from './baseline.ts';
export { withoutErrorsIn } from './conclusions.ts';
export type { Configuration } from './config/configuration.ts';
export { ConfigurationError } from './config/configuration-error.ts';
export type { EnabledRule } from './config/rule-selection.ts';
export type { Coverage, RankedBlindSpot } from './coverage.ts';
export { type Failure, faultKey, type Finding, mergeFindings, type Progress, type Span, UserError } from './finding.ts';
export type { Fixed } from './fixer.ts';
export { type CheckOptions, type CheckResult, Linter, type LinterOptions } from './linter.ts';
export { standInsForLostFiles } from './lost-files.ts';
export { lostMainManifests } from './lost-manifest.ts';
export { usesOfLostModules } from './lost-modules.ts';
export { findingsSince, withoutLineNumbers } from './news.ts';
export { mayShowCatalogFaults } from './outcomes.ts';
export * from './puppet-lint/index.ts';
export { redactedMessage } from './redact/findings.ts';
export type * from './rule.ts';
export type { FoundFiles } from './find-files.ts';
export { categoryOf, SYNTAX_RULE } from './rule.ts';
export type { Session } from './session.ts';
export type * from './settings.ts';
export type { CheckSubject } from './work-ahead.ts';
export { type Batch, type Pool, type Task, WORK_OF } from './pool.ts';

import { UserError } from '../finding.ts';
import { type Change, relativeLayout, switchRule } from './model.ts';

/** One of puppet-lint's flags, as understood. */
export interface PuppetLintFlag {
  /** In full, without the dashes. */
  readonly name: string;
  readonly takesValue: boolean;
  /** Missing for a flag that is no setting, such as `--help`. Throws a UserError for a value that makes no sense. */
  readonly change?: (value: string) => Change;
}

const listOf = (value: string): string[] => value.split(/[\s,]+/).filter(Boolean);

function errorLevel(value: string): Change {
  const level = (['all', 'warning', 'error'] as const).find((name) => value !== '' && name.startsWith(value));
  if (!level) throw new UserError(`--error-level takes all, warning or error, not '${value}'`);
  return { output: { errorLevel: level } };
}

const flag = (name: string, change?: Change): PuppetLintFlag => ({
  name,
  takesValue: false,
  change: change && (() => change),
});
const valued = (name: string, change?: PuppetLintFlag['change']): PuppetLintFlag => ({
  name,
  takesValue: true,
  change,
});

const GENERAL: readonly PuppetLintFlag[] = [
  flag('help'),
  flag('version'),
  flag('list-checks'),
  flag('no-config'),
  valued('config'),
  valued('load'),
  valued('load-from-puppet'),
  flag('fix', { output: { fix: true } }),
  flag('fail-on-warnings', { settings: { failOn: 'warnings' } }),
  flag('show-ignored', { output: { showIgnored: true } }),
  flag('with-filename', { output: { withFilename: true } }),
  flag('with-context', { output: { withContext: true } }),
  flag('json', { output: { json: true } }),
  flag('sarif', { output: { sarif: true } }),
  flag('relative', relativeLayout(true)),
  valued('error-level', errorLevel),
  valued('log-format', (logFormat) => ({ output: { logFormat } })),
  valued('codeclimate-report-file', (name) => ({ output: { codeclimateReportFile: { name } } })),
  valued('only-checks', (value) => ({ settings: { onlyChecks: listOf(value) } })),
  valued('top-scope-variables', (value) => ({ settings: { topScopeVariables: listOf(value) } })),
  valued('ignore-paths', (value) => ({ settings: { ignorePaths: value.split(',').filter(Boolean) } })),
];

const SHORT: Readonly<Record<string, string>> = { '-f': 'fix', '-c': 'config', '-l': 'load', '-h': 'help' };

const plain = (name: string): string => name.replaceAll('_', '-').toLowerCase();

/** Every flag that puppet-lint would have with these checks. */
export function puppetLintFlags(ruleNames: readonly string[]): PuppetLintFlag[] {
  const switches = ruleNames
    .filter((name) => name !== 'syntax')
    .flatMap((name) => [
      flag(`no-${name}-check`, switchRule(name, 'off')),
      flag(`${name}-check`, switchRule(name, 'on')),
    ]);
  return [...GENERAL, ...switches];
}

/** Finds `--name` or `-n` as puppet-lint does: `-` and `_` are the same, and a unique prefix is enough. */
export function findPuppetLintFlag(spelling: string, flags: readonly PuppetLintFlag[]): PuppetLintFlag | undefined {
  const wanted = spelling.startsWith('--') ? plain(spelling.slice(2)) : SHORT[spelling];
  if (!wanted) return undefined;
  const matches = flags.filter(({ name }) => plain(name).startsWith(wanted));
  // pplint has more checks than puppet-lint, and they must not make a working abbreviation ambiguous.
  const general = matches.filter((match) => GENERAL.includes(match));
  const candidates = general.length > 0 ? general : matches;
  return (
    matches.find(({ name }) => plain(name) === wanted) ??
    matches.find(({ name }) => plain(name) === `${wanted}-check`) ??
    (candidates.length === 1 ? candidates[0] : undefined)
  );
}

/** Splits `--name=value`. */
export function splitFlag(argument: string): [spelling: string, value?: string] {
  const equals = argument.indexOf('=');
  return equals === -1 ? [argument] : [argument.slice(0, equals), argument.slice(equals + 1)];
}

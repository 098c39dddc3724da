import {
  findPuppetLintFlag,
  nothingSet,
  type PuppetLintFlag,
  puppetLintFlags,
  type PuppetLintSettings,
  withChange,
} from '@pplint/linter';
import { toAbsolute } from '@pplint/project';
import { ruleSet } from '@pplint/rules';
import { listOf } from '../arguments.ts';
import type { Options, Values } from '../command.ts';
import { EXCLUDE_OPTION, PROJECT_OPTIONS } from '../open.ts';
import { STDIN_OPTION } from '../stdin.ts';

const FORMATS = [
  'full',
  'concise',
  'json',
  'sarif',
  'github',
  'codeclimate',
  'junit',
  'checkstyle',
  'puppet-lint',
] as const;

export const CHECK_OPTIONS = {
  version: { help: 'Show the version' },
  ...PROJECT_OPTIONS,
  ...EXCLUDE_OPTION,
  ...STDIN_OPTION,
  staged: { help: 'Check the commit that is being made, and fail only for what it breaks' },
  'no-cache': { help: 'Neither read nor write the cache' },

  preset: { heading: 'Rules', value: 'A,B', help: `Use these presets, of ${Object.keys(ruleSet.presets).join(', ')}` },
  'only-checks': { value: 'A,B', help: 'Run just these rules, and syntax' },
  baseline: { value: 'FILE', help: 'Report only the findings that are not in this baseline' },
  'no-baseline': { help: 'Also report what the baseline of pplint.yaml accepts' },
  'write-baseline': { value: 'FILE', help: "Record today's findings as a baseline, and exit 0" },

  fix: { heading: 'Fixes', short: 'f', help: 'Apply the safe fixes, then report what remains' },
  'unsafe-fixes': { help: 'With --fix or --diff, also those that can change behaviour' },
  diff: { help: 'Show the fixes as a diff and write nothing; exit 1 if there are any' },

  format: { heading: 'Output', value: 'NAME', choices: FORMATS, help: 'One of' },
  'output-file': { value: 'FILE', help: 'Write that format to a file, and the readable report to standard output' },
  'error-level': { value: 'LEVEL', help: 'Show only this kind: all, warning, error' },
  'show-ignored': { help: 'Also show what lint:ignore comments hide' },
  'fail-on-warnings': { help: 'Exit 1 for warnings too' },
  'exit-zero': { help: 'Exit 0 whatever is found' },

  'list-checks': {
    heading: "puppet-lint's other flags, with --no-NAME-check and --NAME-check",
    help: 'List the names of the rules',
  },
  relative: { help: "Do not compare a module's name with its folder's" },
  'top-scope-variables': { value: 'A,B', help: 'Top-scope variables that are not facts' },
  'ignore-paths': { value: 'GLOB,GLOB', help: 'Leave out these paths; * matches / too' },
  'log-format': { value: 'FORMAT', help: "A line for each finding, such as '%{path}:%{line}:%{KIND}:%{message}'" },
  'with-filename': { help: "puppet-lint's text, with the path on each line" },
  'with-context': { help: "puppet-lint's text, with the line of code" },
  json: { help: "puppet-lint's JSON, which is not that of --format json" },
  sarif: { help: 'The same as --format sarif' },
  'codeclimate-report-file': { value: 'FILE', help: 'Also write a Code Climate report' },
  load: { value: 'FILE', short: 'l', help: 'Has no effect: pplint runs no Ruby' },
  'load-from-puppet': { value: 'DIR:DIR', help: 'Has no effect either' },
} as const satisfies Options;

export type CheckValues = Values<typeof CHECK_OPTIONS>;

const builtInFlags = puppetLintFlags(ruleSet.rules.map(({ name }) => name));

export function respell(spelling: string): string | undefined {
  const name = findPuppetLintFlag(spelling, builtInFlags)?.name ?? spelling.slice(2).replaceAll('_', '-');
  return name === 'help' || (spelling.startsWith('--') && Object.hasOwn(CHECK_OPTIONS, name)) ? name : undefined;
}

export const otherSpellings = (): string[] =>
  ruleSet.rules.flatMap(({ name }) => [`--no-${name}`, `--no-${name}-check`]);

/** The name in `--NAME-check` or `--no-NAME-check`. */
export const ruleInSwitch = (spelling: string): string | undefined =>
  /^--(?:no[-_])?(.+)[-_]check$/.exec(spelling)?.[1]?.replaceAll('-', '_');

/** Custom rules are not loaded yet, so a switch that is spelt in full passes with any name. */
export function findSwitch(spelling: string): PuppetLintFlag | undefined {
  const name = ruleInSwitch(spelling);
  return (
    findPuppetLintFlag(spelling, builtInFlags) ??
    (name ? findPuppetLintFlag(spelling, puppetLintFlags([name])) : undefined)
  );
}

/** What the command line says about rules and output. */
export function settingsOf(values: CheckValues, switches: readonly string[]): PuppetLintSettings {
  const changes = [
    ...Object.entries(values).map(([name, value]) =>
      builtInFlags.find((flag) => flag.name === name)?.change?.(String(value)),
    ),
    ...switches.map((spelling) => findSwitch(spelling)?.change?.('')),
    values.preset === undefined ? undefined : { settings: { presets: listOf(values.preset) } },
    values.baseline === undefined ? undefined : { settings: { baseline: toAbsolute(values.baseline) } },
    values['no-baseline'] || values['write-baseline'] !== undefined ? { settings: { baseline: null } } : undefined,
    (values.load ?? values['load-from-puppet'])
      ? { notices: ['--load has no effect: pplint runs no Ruby'] }
      : undefined,
  ];
  return changes.filter((change) => change !== undefined).reduce(withChange, nothingSet());
}

import type { Settings } from '../settings.ts';

/** What puppet-lint's settings say about a run on the command line. An editor has no use for it. */
export interface PuppetLintOutput {
  readonly fix?: boolean;
  readonly errorLevel?: 'all' | 'warning' | 'error';
  readonly showIgnored?: boolean;
  readonly withFilename?: boolean;
  readonly withContext?: boolean;
  readonly logFormat?: string;
  readonly json?: boolean;
  readonly sarif?: boolean;
  /** If a repository's rc file asks for it, the report must lie within that `repository`. */
  readonly codeclimateReportFile?: { readonly name: string; readonly repository?: string };
}

export interface PuppetLintSettings {
  readonly settings: Settings;
  readonly output: PuppetLintOutput;
  /** One for each line that pplint cannot honour. */
  readonly notices: string[];
}

export const nothingSet = (): PuppetLintSettings => ({ settings: {}, output: {}, notices: [] });

/** What one flag or one line of Ruby sets. */
export type Change = Partial<PuppetLintSettings>;

/** The later one wins. */
export function withChange(earlier: PuppetLintSettings, later: Change): PuppetLintSettings {
  const rules = { ...earlier.settings.rules };
  // A list of checks switches each on or off anew.
  for (const [name, { options }] of later.settings?.onlyChecks ? Object.entries(rules) : []) {
    if (options) rules[name] = { options };
    else delete rules[name];
  }
  for (const [name, setting] of Object.entries(later.settings?.rules ?? {}))
    rules[name] = { ...rules[name], ...setting };
  return {
    settings: { ...earlier.settings, ...later.settings, rules: Object.keys(rules).length > 0 ? rules : undefined },
    output: { ...earlier.output, ...later.output },
    notices: [...earlier.notices, ...(later.notices ?? [])],
  };
}

export const switchRule = (name: string, severity: 'on' | 'off'): Change => ({
  settings: { rules: { [name]: { severity } } },
});

export const relativeLayout = (relative: boolean): Change => ({
  settings: { rules: { autoloader_layout: { options: { relative } } } },
});

export const unknownChecks = (names: readonly string[], ruleNames: readonly string[]): string[] =>
  names.filter((name) => !ruleNames.includes(name)).map((name) => `pplint has no check '${name}'`);

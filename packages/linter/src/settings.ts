import type { AssumptionName } from '@pplint/project';
import type { Severity } from './rule.ts';

export interface RuleSetting {
  /** `on` is the severity that a preset or the rule itself gives. */
  readonly severity?: Severity | 'on' | 'off';
  readonly options?: Readonly<Record<string, unknown>>;
}

export interface Override {
  readonly files: readonly string[];
  readonly rules: Readonly<Record<string, RuleSetting>>;
}

/** Each takes in those before it. `faults` are the warnings of that category. */
export type FailOn = 'errors' | 'faults' | 'warnings';

/** What one source says: puppet-lint's settings, `pplint.yaml` or the command line. A later source wins. */
export interface Settings {
  readonly presets?: readonly string[];
  /** Just these rules, and `syntax`. */
  readonly onlyChecks?: readonly string[];
  readonly rules?: Readonly<Record<string, RuleSetting>>;
  readonly overrides?: readonly Override[];
  /** Patterns as in `.gitignore`, relative to the configuration's directory. */
  readonly exclude?: readonly string[];
  /** puppet-lint's `--ignore-paths`: globs in which `*` crosses `/`. */
  readonly ignorePaths?: readonly string[];
  /** What a Rakefile's lint task does not take, in patterns as for `exclude`. */
  readonly leftOutByRake?: readonly string[];
  /** Absolute. */
  readonly modulepath?: readonly string[];
  /** Absolute. */
  readonly enc?: string;
  /** Absolute. */
  readonly facts?: string;
  /** Absolute. */
  readonly hieraConfig?: string;
  /** Absolute. With null, there is none whatever an earlier source says. */
  readonly baseline?: string | null;
  readonly failOn?: FailOn;
  readonly assume?: readonly AssumptionName[];
  readonly topScopeVariables?: readonly string[];
  readonly puppetVersion?: number;
  readonly indentWidth?: number;
  readonly lineWidth?: number;
  readonly strictIndentVersion?: number;
}

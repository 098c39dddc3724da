import type { ProjectOptions } from '@pplint/project';
import type { PuppetLintSettings } from '../puppet-lint/index.ts';
import type { Rule, SharedSettings } from '../rule.ts';
import type { FailOn, Settings } from '../settings.ts';
import type { Ban } from './bans.ts';
import type { Widths } from './editorconfig.ts';
import { matchIgnorePaths, matchPatterns, type PathTest } from './patterns.ts';
import { type EnabledRule, presetsOf, type RuleSources, selectRules } from './rule-selection.ts';

export interface ConfigurationParts {
  /** What patterns are relative to. */
  readonly directory: string;
  /** A later one wins. */
  readonly layers: readonly Settings[];
  readonly sources: RuleSources;
  readonly puppetLint: PuppetLintSettings;
  readonly notices: readonly string[];
  readonly bans: readonly Ban[];
  readonly awaitsTrust: boolean;
  readonly editorConfig: ((path: string) => Widths) | undefined;
  /** Stands for the code of the custom rules. */
  readonly customFingerprint: string;
}

const DEFAULT_IGNORE_PATHS = ['vendor/**/*.pp'];

/** All sources of settings for one directory, combined. */
export class Configuration {
  readonly directory: string;
  readonly puppetLint: PuppetLintSettings;
  readonly notices: readonly string[];
  /** It names custom rules, which were not allowed to load. */
  readonly awaitsTrust: boolean;
  /** Built-in and custom, on or off. */
  readonly allRules: readonly Rule[];
  /** Those that are on for at least some files. */
  readonly enabledRules: readonly EnabledRule[];
  readonly projectOptions: ProjectOptions;
  /** Without `.editorconfig`, which depends on the file. */
  readonly settings: SharedSettings;
  /** Each pattern of paths that a setting has, with that setting's key. */
  readonly pathPatterns: readonly { readonly key: string; readonly pattern: string }[];
  readonly isExcluded: PathTest;
  /** The path of the baseline. */
  readonly baseline: string | undefined;
  readonly failOn: FailOn;
  /** Equal only for configurations that give equal findings. */
  readonly fingerprint: string;
  readonly #parts: ConfigurationParts;
  readonly #overrideTests: readonly PathTest[];
  readonly #rulesByOverrides = new Map<string, readonly EnabledRule[]>();

  constructor(parts: ConfigurationParts) {
    const { directory, layers, sources } = parts;
    this.#parts = parts;
    this.directory = directory;
    this.puppetLint = parts.puppetLint;
    this.notices = parts.notices;
    this.awaitsTrust = parts.awaitsTrust;
    this.allRules = [...sources.rules, ...sources.custom.map(({ rule }) => rule)];
    const topScopeVariables = layers.flatMap((layer) => layer.topScopeVariables ?? []);
    this.projectOptions = {
      modulepath: this.#last('modulepath'),
      enc: this.#last('enc'),
      facts: this.#last('facts'),
      topScopeVariables,
      puppetVersion: this.#last('puppetVersion'),
      hieraConfig: this.#last('hieraConfig'),
      assume: this.#last('assume'),
    };
    this.baseline = this.#last('baseline') ?? undefined;
    this.failOn = this.#last('failOn') ?? 'errors';
    const forRules = layers.map((layer) => ({ ...layer, baseline: undefined, failOn: undefined }));
    this.fingerprint = JSON.stringify([directory, forRules, parts.customFingerprint, !parts.editorConfig]);
    this.settings = {
      indentWidth: this.#last('indentWidth') ?? 2,
      lineWidth: this.#last('lineWidth') ?? 140,
      strictIndentVersion: this.#last('strictIndentVersion'),
      puppetVersion: this.#last('puppetVersion'),
      topScopeVariables,
    };

    const excluded = layers.flatMap((layer) => layer.exclude ?? []);
    const leftOutByRake = this.#last('leftOutByRake') ?? [];
    const isExcluded = matchPatterns(directory, [...leftOutByRake, ...excluded]);
    const isIgnored = matchIgnorePaths(directory, this.#last('ignorePaths') ?? DEFAULT_IGNORE_PATHS);
    this.isExcluded = (path) => isExcluded(path) || isIgnored(path);

    const overrides = this.#last('overrides') ?? [];
    this.pathPatterns = Object.entries({
      exclude: excluded,
      overrides: overrides.flatMap(({ files }) => files),
      forbid: parts.bans.flatMap(({ files = [] }) => files),
      // An absolute one may be for another repository.
      'ignore-paths': [...leftOutByRake, ...(this.#last('ignorePaths')?.filter((glob) => !glob.startsWith('/')) ?? [])],
    }).flatMap(([key, patterns]) => patterns.map((pattern) => ({ key, pattern })));
    this.#overrideTests = overrides.map(({ files }) => matchPatterns(directory, files));
    const selections = [...overrides.map((override) => [override]), []].flatMap((some) =>
      selectRules(sources, layers, some),
    );
    this.enabledRules = [...new Map(selections.map((enabled) => [enabled.rule, enabled])).values()];
  }

  get presets(): readonly string[] {
    return presetsOf(this.#parts.layers);
  }

  rulesFor(path: string): readonly EnabledRule[] {
    const matches = this.#overrideTests.map((test) => test(path));
    const key = matches.join();
    let rules = this.#rulesByOverrides.get(key);
    if (!rules) {
      const overrides = this.#last('overrides')?.filter((_, index) => matches[index]) ?? [];
      this.#rulesByOverrides.set(key, (rules = selectRules(this.#parts.sources, this.#parts.layers, overrides)));
    }
    return rules;
  }

  settingsFor(path: string): SharedSettings {
    const widths = this.#parts.editorConfig?.(path);
    if (!widths) return this.settings;
    const { indentWidth, lineWidth } = this.settings;
    return {
      ...this.settings,
      indentWidth: this.#last('indentWidth') ?? widths.indentWidth ?? indentWidth,
      lineWidth: this.#last('lineWidth') ?? widths.lineWidth ?? lineWidth,
    };
  }

  #last<Key extends keyof Settings>(key: Key): Settings[Key] {
    return this.#parts.layers.findLast((layer) => layer[key] !== undefined)?.[key];
  }
}

import { type Inputs, isInside, joinPath, parentOf, relativePath, upwardFrom } from '@pplint/project';
import { UserError } from '../finding.ts';
import { nothingSet, readPuppetLintSettings } from '../puppet-lint/index.ts';
import type { Reach } from '../reach.ts';
import type { RuleSet } from '../rule.ts';
import type { Settings } from '../settings.ts';
import { rulesForBans } from './bans.ts';
import type { ConfigFile } from './config-file.ts';
import { Configuration } from './configuration.ts';
import { ConfigurationError } from './configuration-error.ts';
import type { LoadedRules } from './custom-rules.ts';
import { editorConfigWidths, type Widths } from './editorconfig.ts';
import { hostFinder } from './foreign.ts';
import { nearMissesIn } from './near-misses.ts';
import type { CustomRule } from './rule-selection.ts';

export interface ConfigurationOptions {
  readonly cwd: string;
  readonly ruleSet: RuleSet;
  /** From the command line: these win over every file. */
  readonly settings?: Settings | undefined;
  /** Read no settings but those of `configFile`. */
  readonly noConfig?: boolean | undefined;
  /** Absolute. A YAML file stands for `pplint.yaml`; any other is one more rc file of puppet-lint's. */
  readonly configFile?: string | undefined;
  /** Gives what `import 'pplint'` gives. Without it, no custom rule is loaded. */
  readonly loadApi?: (() => Promise<object>) | undefined;
  /** Whether the custom rules of the `pplint.yaml` in that directory may run. Without it, all may. */
  readonly isTrusted?: ((directory: string) => boolean) | undefined;
}

const CONFIG_FILE = 'pplint.yaml';

/** Finds and loads the configuration that governs a path, anew when one of its files changes. */
export class Configurations {
  readonly #reach: Reach;
  readonly #inputs: Inputs;
  readonly #options: ConfigurationOptions;
  readonly #editorConfig: ((path: string) => Widths) | undefined;
  readonly #hostOf: (directory: string) => string | undefined;
  readonly #nearestFile: (directory: string) => string | undefined;
  readonly #byFile: (path: string) => Configuration;
  readonly #byDirectory: (directory: string) => Configuration;
  // Both come with a large library, so they are imported only for a repository that needs them.
  #ConfigFile: typeof ConfigFile | undefined;
  #loadRules: ((directory: string, entries: readonly string[]) => LoadedRules) | undefined;

  constructor(reach: Reach, options: ConfigurationOptions) {
    const { inputs } = reach;
    this.#reach = reach;
    this.#inputs = inputs;
    this.#options = options;
    this.#editorConfig = options.noConfig ? undefined : editorConfigWidths(inputs);
    this.#hostOf = hostFinder(inputs);
    this.#byFile = inputs.memo((path: string) => this.#loadFile(path));
    this.#byDirectory = inputs.memo((directory: string) => this.#load(directory, undefined));
    this.#nearestFile = inputs.memo((directory: string) => {
      const path = joinPath(directory, CONFIG_FILE);
      if (inputs.kind(path) === 'file' && !this.#hostOf(directory)) return path;
      return parentOf(directory) === directory ? undefined : this.#nearestFile(parentOf(directory));
    });
  }

  /** The `pplint.yaml` that governs the directory. That of an installed module or a fixture governs nothing. */
  fileFor(directory: string): string | undefined {
    const { configFile, noConfig } = this.#options;
    if (configFile && /\.ya?ml$/.test(configFile)) return configFile;
    return noConfig ? undefined : this.#nearestFile(directory);
  }

  /** `projectRoot` is where puppet-lint's settings are sought when the working directory has none. */
  async governing(directory: string, projectRoot: () => string): Promise<Configuration> {
    const { cwd, noConfig, loadApi } = this.#options;
    const path = this.fileFor(directory);
    if (path === undefined) {
      const useCwd = noConfig || this.#inputs.kind(joinPath(cwd, '.puppet-lint.rc')) === 'file';
      const home = useCwd ? cwd : projectRoot();
      return this.#byDirectory(this.#hostOf(home) ?? home);
    }

    this.#ConfigFile ??= (await import('./config-file.ts')).ConfigFile;
    if (loadApi && !this.#loadRules && this.#textOf(path).includes('custom_rules')) {
      const [{ loadCustomRules }, api] = await Promise.all([import('./custom-rules.ts'), loadApi()]);
      this.#loadRules = (from, entries) => loadCustomRules(this.#reach.unbounded, from, entries, api);
    }
    return this.#byFile(path);
  }

  /** Tells of what the user may take for settings: near the working directory, and up to the top of the repository. */
  #unreadFiles(directory: string): string[] {
    const { cwd } = this.#options;
    const inputs = this.#inputs;
    const above = [...upwardFrom(isInside(directory, cwd) ? cwd : directory)];
    const top = above.findIndex((each) => inputs.kind(joinPath(each, '.git')));
    return above.slice(0, Math.max(top, above.indexOf(directory)) + 1).flatMap((each) => {
      if (!this.#hostOf(each)) return nearMissesIn(inputs, each, cwd);
      const path = joinPath(each, CONFIG_FILE);
      return inputs.kind(path)
        ? `${relativePath(cwd, path)} is not read, since it came with an installed module or a fixture; --config reads it`
        : [];
    });
  }

  #textOf(path: string): string {
    const text = this.#inputs.read(path);
    if (typeof text !== 'string') throw new UserError(`${relativePath(this.#options.cwd, path)}: ${text.message}`);
    return text;
  }

  #loadFile(path: string): Configuration {
    try {
      const file = new this.#ConfigFile!(path, relativePath(this.#options.cwd, path), this.#textOf(path));
      return this.#load(parentOf(path), file);
    } catch (error) {
      if (!(error instanceof UserError) || error instanceof ConfigurationError) throw error;
      // A fault in what the file names, such as a custom rule, is marked at its top.
      throw new ConfigurationError(error.lines, [{ path, start: 0, end: 0, message: error.message }]);
    }
  }

  #load(directory: string, file: ConfigFile | undefined): Configuration {
    const { ruleSet, settings = {}, noConfig, configFile, isTrusted } = this.#options;
    const entries = file?.customRules ?? [];
    const load = isTrusted?.(directory) === false ? undefined : this.#loadRules;
    const loaded = entries.length > 0 ? load?.(directory, entries) : { rules: [], fingerprint: '' };
    const bans = rulesForBans(directory, file?.bans ?? []).map((rule) => ({ rule, origin: CONFIG_FILE }));
    const custom = [...(loaded?.rules ?? []), ...bans];
    const rules = [...ruleSet.rules, ...custom.map(({ rule }) => rule)];
    const names = rules.map((rule) => rule.name);
    refuseRepeatedNames(ruleSet, custom);
    file?.checkPresetNames(Object.keys(ruleSet.presets));
    // Where custom rules may not load, their names cannot be told from mistakes.
    if (loaded) file?.checkRuleNames(rules);

    const rcFile = configFile && !/\.ya?ml$/.test(configFile) ? configFile : undefined;
    const puppetLint =
      noConfig && !rcFile
        ? nothingSet()
        : readPuppetLintSettings(this.#inputs, directory, names, { configFile: rcFile });
    const layers = [puppetLint.settings, file?.settings ?? {}, settings];
    for (const [key, what] of [
      ['enc', 'ENC output'],
      ['facts', 'file or folder of facts'],
      ['hieraConfig', 'Hiera configuration'],
    ] as const) {
      const path = layers.findLast((layer) => layer[key])?.[key];
      if (path && !this.#inputs.kind(path))
        throw new UserError(`the ${what} ${relativePath(this.#options.cwd, path)} does not exist`);
    }

    const unknownChecks = settings.onlyChecks?.filter((name) => !names.includes(name)) ?? [];
    return new Configuration({
      directory,
      layers,
      sources: { ...ruleSet, custom },
      puppetLint,
      notices: [
        ...(noConfig || configFile ? [] : this.#unreadFiles(directory)),
        ...puppetLint.notices,
        ...unknownChecks.map((name) => `--only-checks: there is no rule '${name}'`),
        ...(loaded ? [] : ['custom rules are not loaded, since this folder is not trusted']),
      ],
      bans: file?.bans ?? [],
      awaitsTrust: !loaded,
      editorConfig: this.#editorConfig,
      customFingerprint: JSON.stringify([loaded?.fingerprint, file?.bans]),
    });
  }
}

function refuseRepeatedNames(ruleSet: RuleSet, custom: readonly CustomRule[]): void {
  const origins = new Map(ruleSet.rules.map((rule) => [rule.name, 'pplint']));
  for (const { rule, origin } of custom) {
    const earlier = origins.get(rule.name);
    if (earlier) throw new UserError(`${origin}: ${earlier} already has a rule named ${rule.name}`);
    origins.set(rule.name, origin);
  }
}

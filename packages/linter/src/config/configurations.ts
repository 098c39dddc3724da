import { type Inputs, joinPath, parentOf, relativePath } from '@pplint/project';
import { UserError } from '../finding.ts';
import { nothingSet, readPuppetLintSettings } from '../puppet-lint/index.ts';
import type { RuleSet } from '../rule.ts';
import type { Settings } from '../settings.ts';
import { rulesForBans } from './bans.ts';
import type { ConfigFile } from './config-file.ts';
import { Configuration } from './configuration.ts';
import type { LoadedRules } from './custom-rules.ts';
import { editorConfigWidths, type Widths } from './editorconfig.ts';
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
}

const CONFIG_FILE = 'pplint.yaml';

/** Finds and loads the configuration that governs a path, anew when one of its files changes. */
export class Configurations {
  readonly #inputs: Inputs;
  readonly #options: ConfigurationOptions;
  readonly #editorConfig: ((path: string) => Widths) | undefined;
  readonly #nearestFile: (directory: string) => string | undefined;
  readonly #byFile: (path: string) => Configuration;
  readonly #byDirectory: (directory: string) => Configuration;
  // Both come with a large library, so they are imported only for a repository that needs them.
  #ConfigFile: typeof ConfigFile | undefined;
  #loadRules: ((directory: string, entries: readonly string[]) => LoadedRules) | undefined;

  constructor(inputs: Inputs, options: ConfigurationOptions) {
    this.#inputs = inputs;
    this.#options = options;
    this.#editorConfig = options.noConfig ? undefined : editorConfigWidths(inputs);
    this.#byFile = inputs.memo((path: string) => this.#load(parentOf(path), this.#read(path)));
    this.#byDirectory = inputs.memo((directory: string) => this.#load(directory, undefined));
    this.#nearestFile = inputs.memo((directory: string) => {
      const path = joinPath(directory, CONFIG_FILE);
      if (inputs.kind(path) === 'file') return path;
      return parentOf(directory) === directory ? undefined : this.#nearestFile(parentOf(directory));
    });
  }

  /** The `pplint.yaml` that governs the directory. */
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
      return this.#byDirectory(useCwd ? cwd : projectRoot());
    }

    this.#ConfigFile ??= (await import('./config-file.ts')).ConfigFile;
    if (loadApi && !this.#loadRules && /^[^#\n]*custom_rules/m.test(this.#textOf(path))) {
      const [{ loadCustomRules }, api] = await Promise.all([import('./custom-rules.ts'), loadApi()]);
      this.#loadRules = (from, entries) => loadCustomRules(this.#inputs, from, entries, api);
    }
    return this.#byFile(path);
  }

  #textOf(path: string): string {
    const text = this.#inputs.read(path);
    if (typeof text !== 'string') throw new UserError(`${relativePath(this.#options.cwd, path)}: ${text.message}`);
    return text;
  }

  #read(path: string): ConfigFile {
    return new this.#ConfigFile!(path, relativePath(this.#options.cwd, path), this.#textOf(path));
  }

  #load(directory: string, file: ConfigFile | undefined): Configuration {
    const { ruleSet, settings = {}, noConfig, configFile } = this.#options;
    const entries = file?.customRules ?? [];
    const loaded = entries.length > 0 ? this.#loadRules?.(directory, entries) : { rules: [], fingerprint: '' };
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
        ...puppetLint.notices,
        ...unknownChecks.map((name) => `--only-checks: there is no rule '${name}'`),
        ...(loaded ? [] : ['custom rules are not loaded, since this workspace is not trusted']),
      ],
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

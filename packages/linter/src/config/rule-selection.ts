import { UserError } from '../finding.ts';
import { type Preset, type Rule, type Severity, SYNTAX_RULE } from '../rule.ts';
import type { Override, RuleSetting, Settings } from '../settings.ts';

export interface CustomRule {
  readonly rule: Rule;
  /** The file that it came from, as the user should see it. */
  readonly origin: string;
}

export interface EnabledRule {
  readonly rule: Rule;
  readonly severity: Severity;
  readonly options: object;
  readonly origin: string | undefined;
}

export interface RuleSources {
  readonly rules: readonly Rule[];
  readonly presets: Readonly<Record<string, Preset>>;
  readonly custom: readonly CustomRule[];
}

function presetSeverities({ presets }: RuleSources, names: readonly string[]): Map<string, Severity> {
  return new Map(
    names.flatMap((name) => {
      if (Object.hasOwn(presets, name)) return Object.entries(presets[name]!);
      throw new UserError(`there is no preset '${name}'; the presets are ${Object.keys(presets).join(', ')}`);
    }),
  );
}

/** The rules that are on, given each source of settings in order, and the overrides that match a file. */
export function selectRules(
  sources: RuleSources,
  layers: readonly Settings[],
  overrides: readonly Override[],
): EnabledRule[] {
  const fromPresets = presetSeverities(sources, presetsOf(layers));
  const only = layers.findLast((layer) => layer.onlyChecks)?.onlyChecks;

  const select = (rule: Rule, origin?: string): EnabledRule[] => {
    let isOn = origin !== undefined || fromPresets.has(rule.name);
    let severity = fromPresets.get(rule.name) ?? rule.severity ?? 'warning';
    let options = rule.options ?? {};
    const apply = (setting: RuleSetting | undefined): void => {
      if (setting?.options) options = { ...options, ...setting.options };
      if (setting?.severity) isOn = setting.severity !== 'off';
      if (setting?.severity && setting.severity !== 'on' && setting.severity !== 'off') severity = setting.severity;
    };
    if (rule.name === SYNTAX_RULE) return [{ rule, severity: 'error', options, origin }];

    for (const layer of layers) {
      if (layer.onlyChecks) isOn = layer.onlyChecks.includes(rule.name);
      apply(layer.rules?.[rule.name]);
    }
    const isLeftOut = only !== undefined && !isOn;
    for (const override of overrides) apply(override.rules[rule.name]);
    return isOn && !isLeftOut ? [{ rule, severity, options, origin }] : [];
  };
  return [
    ...sources.rules.flatMap((rule) => select(rule)),
    ...sources.custom.flatMap(({ rule, origin }) => select(rule, origin)),
  ];
}

export function presetsOf(layers: readonly Settings[]): readonly string[] {
  return layers.findLast((layer) => layer.presets)?.presets ?? ['recommended'];
}

import type { Preset, Rule, Severity } from '@pplint/linter/api';

const NAMES = ['recommended', 'puppet-lint', 'voxpupuli', 'roles-profiles', 'security', 'upgrade', 'unused'];

/** These stand in for another tool, so what is an error there is one here. */
const DROP_INS = new Set(['puppet-lint', 'voxpupuli']);

const severityIn = (preset: string, { origin, severity = 'warning' }: Rule): Severity =>
  DROP_INS.has(preset) ? (origin?.severity ?? severity) : severity;

/** Each rule says which presets hold it. */
export function presetsOf(rules: readonly Rule[]): Record<string, Preset> {
  const presetNamed = (name: string): Preset =>
    Object.fromEntries(
      rules.filter(({ presets }) => presets?.includes(name)).map((rule) => [rule.name, severityIn(name, rule)]),
    );
  return Object.fromEntries(NAMES.map((name) => [name, presetNamed(name)]));
}

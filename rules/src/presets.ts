import type { Preset, Rule } from '@pplint/linter/api';
import { families } from './families.ts';

/** In their family, but in no preset. */
const OPT_IN = new Set([
  '80chars',
  'class_inherits_from_params_class',
  'code_on_top_scope',
  'quoted_booleans',
  'unused_ignore',
]);

/** The layout checks of puppet-lint itself. The others come from its plugins. */
const CORE_LAYOUT = new Set([
  '2sp_soft_tabs',
  'arrow_alignment',
  'hard_tabs',
  'space_before_arrow',
  'trailing_whitespace',
]);

const PUPPET_LINT_ERRORS = new Set([
  '2sp_soft_tabs',
  'autoloader_layout',
  'duplicate_params',
  'hard_tabs',
  'names_containing_dash',
  'names_containing_uppercase',
  'single_quote_string_with_variables',
  'trailing_whitespace',
]);

/** puppet-lint's checks for what stopped working after Puppet 3. */
const ALSO_FOR_UPGRADE = new Set([
  'legacy_facts',
  'names_containing_dash',
  'names_containing_uppercase',
  'resource_reference_chain_without_whitespace',
  'resource_reference_without_title_capital',
  'resource_reference_without_whitespace',
  'variable_contains_dash',
]);

const isPuppetLintError = (name: string): boolean =>
  PUPPET_LINT_ERRORS.has(name) || name.startsWith('manifest_whitespace_') || name.startsWith('resource_reference_with');

function preset(rules: readonly Rule[], isError: (name: string) => boolean = () => false): Preset {
  const members = rules.filter(({ name }) => !OPT_IN.has(name));
  return Object.fromEntries(
    members.map(({ name, severity = 'warning' }) => [name, isError(name) ? 'error' : severity]),
  );
}

/** Faults, although their families are of other presets. puppet-lint reads no Ruby, and would be slower for it. */
const ALSO_RECOMMENDED = new Set(['erb_bare_variable', 'ruby_syntax']);

const core = [
  ...families.syntax.filter(({ name }) => !ALSO_RECOMMENDED.has(name)),
  ...families.style,
  ...families.layout.filter(({ name }) => CORE_LAYOUT.has(name)),
  ...families.comments,
];

export const presets: Readonly<Record<string, Preset>> = {
  recommended: preset([
    ...core,
    ...families.names,
    ...families.catalog,
    ...families.slips,
    ...families.hiera,
    ...families.dependencies,
    ...families.bolt,
    ...[...families.syntax, ...families.upgrade].filter(({ name }) => ALSO_RECOMMENDED.has(name)),
  ]),
  'puppet-lint': preset(core, isPuppetLintError),
  voxpupuli: preset([...core, ...families.layout, ...families.voxpupuli], isPuppetLintError),
  'roles-profiles': preset(families['roles-profiles']),
  security: preset(families.security),
  upgrade: preset([
    ...families.syntax,
    ...families.upgrade,
    ...[...families.style, ...families.voxpupuli].filter(({ name }) => ALSO_FOR_UPGRADE.has(name)),
  ]),
  unused: preset(families.unused),
};

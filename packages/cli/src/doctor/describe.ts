import { groupBy } from '@pplint/base/collections';
import { counted } from '@pplint/base/wording';
import { describeEvaluated } from '../check/coverage.ts';
import { harmless } from '../terminal.ts';
import { table } from '../wording.ts';
import type { Diagnosis } from './diagnosis.ts';

const MAX_LISTED = 5;
const MAX_BLIND_SPOTS = 20;

const KINDS: Readonly<Record<Diagnosis['kind'], string>> = {
  environment: 'an environment',
  module: 'a module on its own',
  bolt: 'a Bolt project',
  loose: 'loose manifests',
};

const ORIGINS: Partial<Record<NonNullable<Diagnosis['hieraOrigin']>, string>> = {
  found: ' (the copy that explains the data best; `hiera_config` in pplint.yaml names another)',
  inferred: ' (the levels are inferred from the names in the data folder)',
};

function some(paths: readonly string[]): string {
  const more = paths.length - MAX_LISTED;
  return more > 1 ? `${paths.slice(0, MAX_LISTED).join(', ')} and ${more} more` : paths.join(', ') || 'none';
}

function describeValues({ known, total }: Diagnosis['values']): string {
  const count = (number: number): string => number.toLocaleString('en-US');
  return total === 0 ? 'none' : `${Math.floor((100 * known) / total)}% known (${count(known)} of ${count(total)})`;
}

function describeSettings({ file, presets, rules }: Diagnosis['settings']): string {
  return `${file ?? 'no pplint.yaml'}; ${counted(rules, 'rule')} on, from ${presets.join(', ') || 'no preset'}`;
}

function describeBlindSpots({ blindSpots, nodes, roles, alone }: Diagnosis, showsAll: boolean): string[] {
  if (blindSpots.length === 0) return ['No blind spots.'];
  const shown = showsAll ? blindSpots : blindSpots.slice(0, MAX_BLIND_SPOTS);
  const rest = blindSpots.length - shown.length;
  const extent = ({ entryPoints, uses }: Diagnosis['blindSpots'][number]): string =>
    uses === 0 ? '' : ` (${counted(uses, 'time')}, in ${entryPoints} of ${counted(nodes + roles + alone, 'catalog')})`;
  // Those with one remedy stand together, where the first of them ranks.
  const groups = [...groupBy(shown, ({ help }) => help)].flatMap(([help, spots]) => [
    '',
    ...spots.map((spot) => `  ${spot.message}${extent(spot)}`),
    `    help: ${help}`,
  ]);
  return [
    'Blind spots, with those that hide most first:',
    ...groups,
    ...(rest > 0 ? ['', `  --all lists ${rest} more.`] : []),
  ];
}

function describeAssumptions({ assumptions }: Diagnosis): string[] {
  if (assumptions.length === 0) return [];
  const open = assumptions.flatMap(({ name, confirmed }) => (confirmed || name === 'puppet_version' ? [] : name));
  const help = `what rests on one is a warning, until you confirm it in pplint.yaml: \`assume: [${open.join(', ')}]\``;
  return [
    '',
    'Taken for granted:',
    ...assumptions.map(({ name, message, confirmed }) => `  ${name}${confirmed ? ' (confirmed)' : ''}: ${message}`),
    ...(open.length > 0 ? [`    help: ${help}`] : []),
  ];
}

export function describeDiagnosis(diagnosis: Diagnosis, showsAll: boolean): string {
  const { root, kind, modulepath, modules, mainManifests, hieraConfig, hieraOrigin, enc, settings, values } = diagnosis;
  const found = [
    ['Root', `${root} (${KINDS[kind]})`],
    ['Modulepath', some(modulepath)],
    ['Modules', `${modules.own} of your own, ${modules.thirdParty} third-party`],
    ['Main manifest', some(mainManifests)],
    ['Hiera', (hieraConfig ?? 'no hiera.yaml') + (ORIGINS[hieraOrigin ?? 'own'] ?? '')],
    ['ENC output', enc ?? 'none'],
    ['Facts', diagnosis.facts ? `${diagnosis.facts.path} (${counted(diagnosis.facts.nodes, 'node')})` : 'none'],
    ['Settings', describeSettings(settings)],
    ['Evaluated', describeEvaluated(diagnosis) || 'nothing'],
    ['Values', describeValues(values)],
  ];
  const lines = ['', ...describeBlindSpots(diagnosis, showsAll), ...describeAssumptions(diagnosis)];
  return `${table(
    found.map((row) => row.map(harmless)),
    '',
  )}${lines.map(harmless).join('\n')}\n`;
}

import { counted } from '@pplint/base/wording';
import { UserError } from '@pplint/linter';
import { type HieraLookup, splitKey } from '@pplint/project';
import { factsFor, VAR_OPTION, variablesIn } from '../catalog/given.ts';
import { defineCommand } from '../command.ts';
import { scopeFor } from '../lookup/scope.ts';
import { type Step, stepsOf } from '../lookup/steps.ts';
import { openSession, PROJECT_OPTIONS } from '../open.ts';
import { refuseProblems } from '../problems.ts';
import { harmless, print, printJson, toJson } from '../terminal.ts';
import { table } from '../wording.ts';

const MAX_DETAIL_LENGTH = 70;

const isEmpty = ({ outcome }: Step): boolean => outcome === 'no file' || outcome === 'not set';

/** Where some file has the key, the places that lack it are only counted. */
function describe(key: string, all: readonly Step[], { result, merge }: HieraLookup, showsAll: boolean): string {
  const steps = showsAll || all.every(({ line }) => line === null) ? all : all.filter((step) => !isEmpty(step));
  const rest = all.length - steps.length;
  const more = rest > 0 ? `Not in ${counted(rest, 'other place')}; --all shows the whole search.\n` : '';
  const rows = steps.map(({ layer, level, path, line, outcome, detail }) => {
    const isLong = outcome !== 'unknown' && (detail ?? '').length > MAX_DETAIL_LENGTH;
    const value = isLong ? `${detail!.slice(0, MAX_DETAIL_LENGTH)}…` : (detail ?? '');
    return [layer, level ?? '', `${path ?? ''}${line ? `:${line}` : ''}`, outcome, value].map(harmless);
  });
  const search =
    rows.length > 0 ? `${table([['LAYER', 'LEVEL', 'FILE', 'OUTCOME', 'VALUE'], ...rows], '')}${more}\n` : '';
  const name = harmless(key) + (merge === 'first' ? '' : ` (${merge} merge)`);
  if (result.status === 'found') return `${search}${name} = ${toJson(result.value, 2)}`;
  return `${search}${name} ${result.status === 'missing' ? 'is not set' : `is not known: ${harmless(result.reason)}`}\n`;
}

export default defineCommand({
  operands: 'KEY',
  description:
    'Shows the files in which Hiera would find the key, in order, and which one wins. ' +
    'Where a variable is not given, it shows every file that could apply. Exits 1 if the key is certainly not set.',
  options: {
    node: { value: 'NAME', help: "The node's certname, which also picks its facts and ENC output" },
    ...VAR_OPTION,
    all: { help: 'List the places that lack the key too' },
    merge: { value: 'NAME', choices: ['first', 'unique', 'hash', 'deep'], help: 'Instead of lookup_options, one of' },
    format: { value: 'NAME', choices: ['text', 'json'], help: 'One of' },
    ...PROJECT_OPTIONS,
  },
  async run(values, operands): Promise<0 | 1> {
    const [key] = operands;
    if (!key || operands.length > 1) throw new UserError('lookup takes one key, as in: pplint lookup ntp::servers');
    const { project } = await openSession(values);
    const root = splitKey(key)?.[0] ?? key;
    const module = root.includes('::') ? project.module(root.split('::')[0]!) : undefined;
    for (const config of [project.hiera.config(), module && project.hiera.config(module)]) {
      const syntax = config && project.data(config.path)?.errors.map((error) => ({ ...error, path: config.path }));
      refuseProblems(project, [...project.problems(), ...(syntax ?? []), ...(config?.problems ?? [])]);
    }
    const facts = factsFor(project, values.node, values.facts !== undefined);
    const scope = scopeFor(project, { name: values.node, facts, variables: variablesIn(values.var) });
    const lookup = project.hiera.lookup(key, scope, values.merge);
    const steps = stepsOf(project, root, scope, lookup);
    if (values.format === 'json') printJson({ key, merge: lookup.merge, ...lookup.result, steps });
    else print(describe(key, steps, lookup, values.all === true));
    return lookup.result.status === 'missing' ? 1 : 0;
  },
});

import { UserError } from '@pplint/linter';
import { splitKey } from '@pplint/project';
import { factsFor, VAR_OPTION, variablesIn } from '../catalog/given.ts';
import { defineCommand } from '../command.ts';
import { describeLookup } from '../lookup/describe.ts';
import { scopeFor } from '../lookup/scope.ts';
import { stepsOf } from '../lookup/steps.ts';
import { openSession, PROJECT_OPTIONS } from '../open.ts';
import { refuseProblems } from '../problems.ts';
import { print, printJson } from '../terminal.ts';

export default defineCommand({
  operands: 'KEY',
  description:
    'Shows the files in which Hiera would find the key, in order, and which one wins. ' +
    'Where a variable is not given, it shows every file that could apply. Exits 1 if the key is certainly not set.',
  options: {
    node: { value: 'NAME', help: "The node's certname, which also picks its facts and ENC output" },
    ...VAR_OPTION,
    all: { help: 'List every place of the search, in its order' },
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
    else print(describeLookup(key, steps, lookup, values.all === true));
    return lookup.result.status === 'missing' ? 1 : 0;
  },
});

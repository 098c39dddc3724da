import { defineRule } from '@pplint/linter/api';
import { reportMissingArguments } from '../bolt/arguments.ts';
import { describeOwner } from '../names/support.ts';
import { reportFault } from './support.ts';

export default defineRule({
  name: 'missing_parameter',
  presets: ['recommended'],
  summary: 'A class, defined type, EPP template, plan or task gets no value for a parameter that has no default.',
  why: 'The catalog does not compile, or the plan fails. Hiera, the ENC, resource defaults and collectors all count as giving one. An `Optional` type does not, except in a task.',
  mayBeWrong: 'An ENC, or data that the repository gives no sign of, may give the value.',
  bad: `define vhost (String $docroot) { }\nvhost { 'shop': }`,
  good: `define vhost (String $docroot) { }\nvhost { 'shop': docroot => '/srv/shop' }`,
  severity: 'error',
  files: ['manifest', 'plan', 'yamlPlan'],
  create: reportMissingArguments,
  checkCatalog(context) {
    for (const fault of context.catalog.faults('missingParameter')) {
      const { signature, names } = fault;
      const parameters = names.map((name) => signature.parameters.get(name)!);
      const isOptional = parameters.every(({ typeText }) => typeText?.startsWith('Optional'));
      const inHiera = signature.kind === 'class' ? `, or set ${signature.name}::${names[0]} in Hiera` : '';
      reportFault(context, fault, {
        message: `${describeOwner(signature)} gets no ${names.map((name) => `'${name}'`).join(', ')}`,
        related: parameters.map(({ location }) => ({ at: location!, message: 'this has no default' })),
        help: isOptional ? 'Optional only allows undef: add the default `= undef`' : `pass a value${inHiera}`,
      });
    }
  },
});

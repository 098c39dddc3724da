import { defineRule } from '@pplint/linter/api';
import { describeOwner } from '../names/support.ts';
import { reportFault } from './support.ts';

export default defineRule({
  name: 'missing_parameter',
  summary: 'A class, defined type or EPP template gets no value for a parameter that has no default.',
  why: 'The catalog does not compile. Hiera, the ENC, resource defaults and collectors all count as giving one. An `Optional` type does not.',
  bad: `define vhost (String $docroot) { }\nvhost { 'shop': }`,
  good: `define vhost (String $docroot) { }\nvhost { 'shop': docroot => '/srv/shop' }`,
  severity: 'error',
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

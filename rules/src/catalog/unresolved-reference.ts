import { defineRule, type FaultOf, type Report } from '@pplint/linter/api';
import { reportFault, via } from './support.ts';

function explain({ reference, use, declared, similar }: FaultOf<'unresolved'>): Pick<Report, 'help' | 'related'> {
  if (declared?.isVirtual) {
    return {
      help: 'realize or collect it',
      related: [{ at: declared.at, message: via('only virtual here', declared) }],
    };
  }
  if (declared) {
    return {
      help: 'refer to it under the same condition, or use a collector, which may match nothing',
      related: [{ at: declared.at, message: via('declared here, but not always', declared) }],
    };
  }
  if (similar) {
    return {
      help: `did you mean ${similar.reference}?`,
      related: [{ at: similar.at, message: via('declared here', similar) }],
    };
  }
  if (reference.startsWith('Class[')) return { help: 'a reference does not declare a class: include it' };
  return { help: use === 'stage' ? 'declare the stage' : 'declare it, or include the class that does' };
}

export default defineRule({
  name: 'unresolved_reference',
  presets: ['recommended'],
  summary: 'A relationship, a `realize` or a `stage` names a resource that is not in the catalog.',
  why: 'The catalog does not compile. Where part of a catalog cannot be seen, it is a warning, and only for a title that no code in sight could declare.',
  mayBeWrong: 'Where a part of the catalog is not seen, that part may declare the resource.',
  bad: `package { 'nginx': }\nservice { 'nginx': require => Package['ngnix'] }`,
  good: `package { 'nginx': }\nservice { 'nginx': require => Package['nginx'] }`,
  severity: 'error',
  checkCatalog(context) {
    for (const fault of context.catalog.faults('unresolved')) {
      const problem = fault.declared?.isVirtual
        ? 'is never realized'
        : fault.proven
          ? 'is not declared'
          : 'seems not to be declared';
      reportFault(context, fault, { message: `${fault.reference} ${problem}`, ...explain(fault) });
    }
  },
});

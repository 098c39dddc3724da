import { type CycleStep, defineRule } from '@pplint/linter/api';
import { reportFault } from './support.ts';

function describe({ from, to, how }: CycleStep): string {
  if (how === 'contains') return `${from} is tied to ${to} by containment`;
  return how === 'autorequire' ? `${to} requires ${from} automatically` : `${from} comes before ${to}`;
}

export default defineRule({
  name: 'dependency_cycle',
  summary: 'The relationships of a catalog form a loop.',
  why: 'The catalog compiles, and then the agent applies none of it. Containment, stages, collectors and autorequire all count.',
  bad: `package { 'app': require => File['/etc/app'] }\nfile { '/etc/app': require => Package['app'] }`,
  good: `package { 'app': }\nfile { '/etc/app': require => Package['app'] }`,
  severity: 'error',
  checkCatalog(context) {
    for (const fault of context.catalog.faults('cycle')) {
      const [first, ...others] = fault.steps;
      reportFault(context, fault, {
        message: `dependency cycle ${[first!.from, ...fault.steps.map(({ to }) => to)].join(' -> ')}`,
        label: describe(first!),
        related: others.map((step) => ({ at: step.at, message: describe(step) })),
        help: 'remove or reverse one of these relationships',
      });
    }
  },
});

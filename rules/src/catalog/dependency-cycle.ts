import { type CycleStep, defineRule } from '@pplint/linter/api';
import { RESTS_ON_ASSUMPTION } from '../shared/caveats.ts';
import { reportFault } from './support.ts';

function describe({ from, to, how }: CycleStep): string {
  if (how === 'contains') return `${from} is tied to ${to} by containment`;
  return how === 'autorequire' ? `${to} requires ${from} automatically` : `${from} comes before ${to}`;
}

const MAX_LENGTH = 160;

/** Of a long loop, the message has the beginning. The frames have every step. */
function describeLoop(steps: readonly CycleStep[]): string {
  const names = [steps[0]!.from, ...steps.map(({ to }) => to)];
  let count = names.length;
  while (count > 2 && names.slice(0, count).join(' -> ').length > MAX_LENGTH)
    count = Math.min(count - 1, MAX_LENGTH / 8);
  const rest = names.length - count - 1;
  return [
    ...names.slice(0, count),
    ...(count < names.length ? [rest > 0 ? `${rest} more, and back` : 'and back'] : []),
  ].join(' -> ');
}

export default defineRule({
  name: 'dependency_cycle',
  presets: ['recommended'],
  summary: 'The relationships of a catalog form a loop.',
  why: 'The catalog compiles, and then the agent applies none of it. Containment, stages, collectors and autorequire all count.',
  mayBeWrong: RESTS_ON_ASSUMPTION,
  bad: `package { 'app': require => File['/etc/app'] }\nfile { '/etc/app': require => Package['app'] }`,
  good: `package { 'app': }\nfile { '/etc/app': require => Package['app'] }`,
  severity: 'error',
  checkCatalog(context) {
    for (const fault of context.catalog.faults('cycle')) {
      const [first, ...others] = fault.steps;
      reportFault(context, fault, {
        message: `dependency cycle ${describeLoop(fault.steps)}`,
        label: describe(first!),
        related: others.map((step) => ({ at: step.at, message: describe(step) })),
        help: 'remove or reverse one of these relationships',
      });
    }
  },
});

import { counted } from '@pplint/base/wording';
import { harmless } from '../terminal.ts';
import type { Place, Summary } from './summary.ts';

const MAX_VALUE_LENGTH = 100;

const GAPS: Readonly<Record<Summary['gaps'][number]['kind'], (subject: string) => string>> = {
  callers: (name) => `what else a node with ${name} gets is not known`,
  absent: (name) => `${name} is not on the modulepath`,
  syntax: (name) => `${name} does not parse, or cannot be read`,
  name: (name) => `${name} is not known`,
  title: (type) => `the title of a ${type} is not known`,
  function: (name) => `${name}() may declare resources or classes`,
  exported: (type) => `other nodes may export a ${type}`,
  budget: (name) => `the budget '${name}' is spent`,
};

const where = ({ path, line }: Partial<Place>): string => (path === undefined ? '' : `  ${path}:${line}`);
const when = (condition: string | null): string => (condition === null ? '' : `, when ${condition}`);

function describeResource(resource: Summary['resources'][number]): string[] {
  const { reference, form, chain, condition, attributes } = resource;
  return [
    `${reference}${form === 'regular' ? '' : ` (${form})`}${where(resource)}`,
    ...(chain.length > 0 ? [`  via: ${chain.join(' > ')}`] : []),
    ...(condition === null ? [] : [`  when: ${condition}`]),
    ...Object.entries(attributes).flatMap(([name, { text, lines }]) =>
      lines
        ? [`  ${name} =>`, ...lines.map((line) => `    | ${line}`)]
        : `  ${name} => ${text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH)}…` : text}`,
    ),
  ];
}

const section = (heading: string, lines: readonly string[]): string[] =>
  lines.length === 0 ? [] : ['', heading, ...lines.map((line) => `  ${line}`)];

export function describeCatalog({ kind, name, omitted, resources, gaps, failures, faults }: Summary): string {
  const certain = resources.filter((resource) => resource.certain).length;
  const lines = [
    `${kind} ${name}: ${omitted > 0 ? `${resources.length} of ` : ''}${counted(resources.length + omitted, 'resource')}, ${certain} certain; ${gaps.length > 0 ? 'incomplete' : 'complete'}`,
    ...resources.flatMap((resource) => ['', ...describeResource(resource)]),
    ...section(
      'Incomplete, because:',
      gaps.map((gap) => GAPS[gap.kind](gap.subject) + where(gap)),
    ),
    ...section(
      'Calls fail():',
      failures.map((failure) => failure.message + when(failure.condition) + where(failure)),
    ),
    ...section(
      'Faults (pplint check explains them):',
      faults.map((fault) => `${fault.proven ? '' : 'likely '}${fault.rule}${when(fault.when)}${where(fault)}`),
    ),
  ];
  return `${lines.map(harmless).join('\n')}\n`;
}

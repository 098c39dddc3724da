import { FUNCTIONS, PLAN_FUNCTIONS } from './functions.ts';
import { DATA_TYPES, VARIABLES } from './language.ts';
import { ATTRIBUTES, METAPARAMETERS, RESOURCE_TYPES } from './resource-types.ts';

const MANUAL = 'https://puppet.com/docs/puppet/latest';
const PLAN_MANUAL = 'https://puppet.com/docs/bolt/latest/plan_functions.html';

const lineFor = (table: Readonly<Record<string, string>>, name: string): string | undefined =>
  Object.hasOwn(table, name) ? table[name] : undefined;

const withLink = (line: string, address: string): string => `${line} [Documentation](${address})`;

// Each gives one line of Markdown about something that Puppet ships.

export function describeFunction(name: string, plansOnly: boolean): string {
  return plansOnly
    ? withLink(lineFor(PLAN_FUNCTIONS, name) ?? 'A function for plans.', PLAN_MANUAL)
    : withLink(lineFor(FUNCTIONS, name) ?? 'A built-in function.', `${MANUAL}/function.html#${name}`);
}

export function describeResourceType(name: string): string {
  return withLink(lineFor(RESOURCE_TYPES, name) ?? 'A built-in resource type.', `${MANUAL}/type.html#${name}`);
}

export function describeAttribute(type: string, name: string): string {
  const line = ATTRIBUTES[`${type}.${name}`] ?? ATTRIBUTES[`*.${name}`] ?? `An attribute of \`${type}\`.`;
  return withLink(line, `${MANUAL}/type.html#${type}-attribute-${name}`);
}

export function describeMetaparameter(name: string): string {
  return withLink(lineFor(METAPARAMETERS, name) ?? 'Every resource takes it.', `${MANUAL}/metaparameter.html#${name}`);
}

export function describeDataType(name: string): string {
  return withLink(lineFor(DATA_TYPES, name) ?? 'A built-in data type.', `${MANUAL}/lang_data_type.html`);
}

export function describeVariable(name: string): string | undefined {
  const line = lineFor(VARIABLES, name);
  return line && withLink(line, `${MANUAL}/lang_facts_and_builtin_vars.html`);
}

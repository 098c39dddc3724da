import { perObject } from '@pplint/base/collections';
import { listed } from '@pplint/base/wording';
import { quote } from '@pplint/grammar/quoting';
import type { AllowedValues, Project, ResourceAttribute, ResourceType } from '@pplint/project';
import { builtins, matchRegex } from '@pplint/project';
import type { AttributeFault, CheckedValues, ResourceValues } from './model.ts';
import { didYouMean } from './suggest.ts';
import { STRING, UNDEF } from './types/build.ts';
import { textOf } from './types/core.ts';
import { matchType } from './types/explain.ts';
import { fits } from './types/match.ts';
import type { PuppetType } from './types/model.ts';
import { describeValue } from './types/print.ts';
import type { TypeResolver } from './types/resolver.ts';

type Check = (resource: ResourceValues) => Iterable<AttributeFault>;

/** On POSIX or on Windows. */
const ABSOLUTE_PATH = /^(?:\/|[a-z]:[\\/]|\\[\\/])/i;
const FILE_MODE = /^(?:0?[0-7]{1,4}|[ugoa]*[-=+][-=+rstwxXugo]*(?:,[ugoa]*[-=+][-=+rstwxXugo]*)*)$/m;

const isSet = (value: PuppetType | undefined): value is PuppetType => !!value && fits(UNDEF, value) === 'never';
const elementsOf = (value: PuppetType): readonly PuppetType[] => (value.kind === 'tuple' ? value.elements : [value]);

function isUnset({ attributes, complete }: ResourceValues, name: string): boolean {
  return attributes.has(name) ? attributes.get(name)!.kind === 'undef' : complete;
}

/** A scalar as Ruby's `to_s` gives it. */
function scalarText(value: PuppetType | undefined): string | undefined {
  if (value?.kind === 'boolean') return value.value?.toString();
  return value?.kind === 'integer' && value.min === value.max ? `${value.min}` : textOf(value);
}

/** The start of a string, if enough of it is known to tell an absolute path. */
function startOf(value: PuppetType | undefined): string | undefined {
  return value?.kind === 'string' && (value.prefix?.length ?? 0) >= 4 ? value.prefix : textOf(value);
}

/** The attribute if it is set, or else the title that stands in for it. */
function namevar(resource: ResourceValues, name: string): [attribute: string | undefined, value?: PuppetType] {
  const given = [name, 'name'].find((attribute) => isSet(resource.attributes.get(attribute)));
  if (given) return [given, resource.attributes.get(given)!];
  return [undefined, isUnset(resource, name) && isUnset(resource, 'name') ? resource.title : undefined];
}

const file: Check = function* (resource) {
  const { attributes } = resource;
  const [attribute, path] = namevar(resource, 'path');
  if (!ABSOLUTE_PATH.test(startOf(path) ?? '/')) {
    const help = attribute ? undefined : "give the title as a full path, or add a 'path' attribute";
    yield { attribute, message: `a file's path must be absolute, and ${describeValue(path!)} is not`, help };
  }

  const mode = attributes.get('mode');
  if (mode?.kind === 'integer') {
    const message = "a file's mode must be a String, not an Integer";
    yield { attribute: 'mode', message, help: "quote it, as in '0644'" };
  } else if (!FILE_MODE.test(textOf(mode) ?? '0')) {
    const help = "write octal digits such as '0644', or a symbolic mode such as 'u=rw,go=r'";
    yield { attribute: 'mode', message: `${quote(textOf(mode)!)} is not a file mode`, help };
  }

  // Puppet does not count a `false`.
  const creators = ['content', 'source', 'target'].filter((name) => {
    const value = attributes.get(name);
    return isSet(value) && fits(STRING, value) === 'always';
  });
  if (creators.length > 1) {
    const message = `a file cannot have both '${creators[0]}' and '${creators[1]}'`;
    yield { attribute: creators[1], message, help: 'keep one of them' };
  }

  for (const source of elementsOf(attributes.get('source') ?? UNDEF)) {
    const text = textOf(source);
    if (text === undefined || ABSOLUTE_PATH.test(text) || /^(?:file|puppet|https?):\//i.test(text)) continue;
    const message = `a file's source must be an absolute path or a puppet:, file: or http(s): URL, not ${quote(text)}`;
    yield { attribute: 'source', message, help: "a module's file is 'puppet:///modules/MODULE/NAME'" };
  }

  const recurse = scalarText(attributes.get('recurse')) ?? 'false';
  if (recurse === 'remote' && isUnset(resource, 'source')) {
    yield { attribute: 'recurse', message: "a file with 'recurse => remote' needs a source" };
  } else if (!/^(?:true|false|remote)$/.test(recurse)) {
    yield { attribute: 'recurse', message: `'recurse' of file must be true, false or 'remote', not ${quote(recurse)}` };
  }
};

const exec: Check = function* (resource) {
  const { attributes } = resource;
  for (const setting of elementsOf(attributes.get('environment') ?? UNDEF).map(textOf)) {
    if (setting === undefined || /\w=/.test(setting)) continue;
    yield { attribute: 'environment', message: `an exec's environment takes 'NAME=value', not ${quote(setting)}` };
  }

  for (const path of elementsOf(attributes.get('creates') ?? UNDEF)) {
    if (ABSOLUTE_PATH.test(startOf(path) ?? '/')) continue;
    yield {
      attribute: 'creates',
      message: `what an exec creates must be an absolute path, and ${describeValue(path)} is not`,
    };
  }

  const provider = textOf(attributes.get('provider'));
  if (!isUnset(resource, 'path')) return;
  if (provider !== 'posix' && provider !== 'windows' && !isUnset(resource, 'provider')) return;
  const checks = ['onlyif', 'unless', 'refresh'].flatMap((name) =>
    elementsOf(attributes.get(name) ?? UNDEF).map((command) => [name, command] as const),
  );
  for (const [attribute, command] of [namevar(resource, 'command'), ...checks]) {
    const text = startOf(command && elementsOf(command)[0])?.replace(/^["']/, '');
    if (text === undefined || ABSOLUTE_PATH.test(text)) continue;
    const message = `the command ${quote(text.trimStart().split(/[\s"']/, 1)[0]!)} is not an absolute path, and the exec has no path`;
    yield { attribute, message, help: "give the command in full, or add a 'path' attribute" };
    return;
  }
};

const user: Check = function* ({ attributes }) {
  for (const group of elementsOf(attributes.get('groups') ?? UNDEF).map(textOf)) {
    if (group === undefined || !/^\d*$|,/.test(group)) continue;
    const help = "list names in an array, as in ['adm', 'wheel']";
    yield { attribute: 'groups', message: `${quote(group)} is not the name of a group`, help };
  }
};

const packageCheck: Check = function* ({ attributes }) {
  const ensure = textOf(attributes.get('ensure'));
  if (textOf(attributes.get('mark')) !== undefined && (ensure === 'absent' || ensure === 'purged')) {
    yield { attribute: 'mark', message: `a package that is ${ensure} cannot have a mark` };
  }
};

/** What built-in types check in Ruby code, beyond their lists of values, and the attributes that this reads. */
const CHECKS = new Map<string, { readonly check: Check; readonly reads: readonly string[] }>([
  ['file', { check: file, reads: ['path', 'name', 'mode', 'content', 'source', 'target', 'recurse'] }],
  [
    'exec',
    {
      check: exec,
      reads: ['command', 'name', 'environment', 'creates', 'provider', 'path', 'onlyif', 'unless', 'refresh'],
    },
  ],
  ['user', { check: user, reads: ['groups'] }],
  ['package', { check: packageCheck, reads: ['ensure', 'mark'] }],
]);

const checkedIn = perObject((attributes: ResourceType['attributes']) =>
  [...attributes.values()]
    .filter(({ values, dataType }) => values?.exhaustive || dataType !== undefined)
    .map(({ name }) => name),
);

export const checkedValues = perObject(({ name, attributes, location }: ResourceType): CheckedValues => {
  const reads = location ? [] : (CHECKS.get(name)?.reads ?? []);
  return {
    attributes: new Set([...reads, ...checkedIn(attributes), ...checkedIn(builtins().metaparameters)]),
    // The title stands in for a name that is not given.
    title: reads.includes('name'),
  };
});

function isAllowed({ literals, patterns }: AllowedValues, text: string): boolean {
  return literals.includes(text) || patterns.some((pattern) => matchRegex(pattern, text) !== null);
}

function checkListed(typeName: string, attribute: ResourceAttribute, value: PuppetType): AttributeFault | undefined {
  const { name, values, kind } = attribute;
  if (!values?.exhaustive) return undefined;
  // Only a property checks an array element by element.
  for (const element of kind === 'property' ? elementsOf(value) : [value]) {
    const options = element.kind === 'enum' && !element.ignoreCase ? element.values : [scalarText(element)];
    if (options.length === 0 || options.some((text) => text === undefined || isAllowed(values, text))) continue;
    const wanted = [...values.literals.map(quote), ...values.patterns.map((pattern) => `a match of /${pattern}/`)];
    return {
      attribute: name,
      message: `'${name}' of ${typeName} must be ${listed(wanted)}, not ${listed(options.map((text) => quote(text!)))}`,
      suggestion: didYouMean(options[0]!, values.literals),
    };
  }
  return undefined;
}

export function checkAttributes(project: Project, types: TypeResolver, resource: ResourceValues): AttributeFault[] {
  const found = project.findResourceType(resource.typeName);
  if (found.status !== 'found') return [];
  const { name: typeName, attributes, location } = found.value;
  const faults: AttributeFault[] = [];
  for (const [name, value] of resource.attributes) {
    const attribute = attributes.get(name) ?? project.builtins().metaparameters.get(name);
    if (!attribute || value.kind === 'unknown') continue;
    const fault = checkListed(typeName, attribute, value);
    if (fault) faults.push(fault);
    if (attribute.dataType === undefined || !isSet(value) || mayBeConverted(value)) continue;
    const match = matchType(types.parse(attribute.dataType), value);
    if (match.verdict !== 'never') continue;
    const suggestion = match.path.length === 0 ? match.suggestion : undefined;
    faults.push({ attribute: name, message: `'${name}' of ${typeName} ${match.message}`, suggestion });
  }
  if (!location) faults.push(...(CHECKS.get(typeName)?.check(resource) ?? []));
  return faults;
}

/** The Resource API unwraps a Sensitive, and turns some strings into numbers and booleans, before it checks. */
function mayBeConverted(value: PuppetType): boolean {
  return value.kind === 'sensitive' || /^(?:true|false|[-+\d.e]+)$/i.test(textOf(value) ?? 'text');
}

import { perObject } from '@pplint/base/collections';
import { listed } from '@pplint/base/wording';
import { quote } from '@pplint/grammar/quoting';
import type { AllowedValues, Project, ResourceAttribute, ResourceType } from '@pplint/project';
import { builtins, matchRegex } from '@pplint/project';
import { group, sshAuthorizedKey, sshkey, user } from './attributes/accounts.ts';
import { exec } from './attributes/exec.ts';
import { file, filebucket, fileLine, tidy } from './attributes/files.ts';
import { host, mount, packageRules, resources, service, yumrepo } from './attributes/system.ts';
import { cron, schedule } from './attributes/times.ts';
import { elementsOf, isSet, namevar, refusedIn, scalarText, type TypeRules } from './attributes/wanted.ts';
import type { AttributeFault, CheckedValues, ResourceValues } from './model.ts';
import { didYouMean } from './suggest.ts';
import { textOf } from './types/core.ts';
import { matchType } from './types/explain.ts';
import type { PuppetType } from './types/model.ts';
import { describeValue } from './types/print.ts';
import type { TypeResolver } from './types/resolver.ts';

const RULES = new Map<string, TypeRules>(
  Object.entries({
    cron,
    exec,
    file,
    file_line: fileLine,
    filebucket,
    group,
    host,
    mount,
    package: packageRules,
    resources,
    schedule,
    service,
    ssh_authorized_key: sshAuthorizedKey,
    sshkey,
    tidy,
    user,
    yumrepo,
  }),
);

/** Another module's type of the same name may check other things. */
function rulesOf(project: Project, { name, location }: ResourceType): TypeRules | undefined {
  const rules = RULES.get(name);
  return !rules || !location || /^stdlib$|_core$/.test(project.moduleOf(location.path)?.name ?? '') ? rules : undefined;
}

const checkedIn = perObject((attributes: ResourceType['attributes']) =>
  [...attributes.values()]
    .filter(({ values, dataType }) => values?.exhaustive || dataType !== undefined)
    .map(({ name }) => name),
);

export const checkedValues = perObject(({ name, attributes }: ResourceType): CheckedValues => {
  const { reads = [], values = {} } = RULES.get(name) ?? {};
  const listing = [...checkedIn(attributes), ...checkedIn(builtins().metaparameters)];
  return {
    attributes: new Set([...reads, ...Object.keys(values), ...listing, 'provider']),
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

/** The provider must exist, and must have the features that the values need. */
function checkProvider(project: Project, type: ResourceType, resource: ResourceValues): AttributeFault | undefined {
  const name = textOf(resource.attributes.get('provider'));
  if (name === undefined) return undefined;
  const { known, open } = project.providersOf(type.name);
  const provider = known.find((it) => it.name === name);
  if (!provider) {
    const names = known.map((it) => it.name);
    if (open || names.length === 0) return undefined;
    const message = `${type.name} has no provider ${quote(name)}`;
    return { attribute: 'provider', message, help: 'add the module that has it', suggestion: didYouMean(name, names) };
  }
  for (const [attribute, refused] of Object.entries(provider.refuses)) {
    const text = scalarText(resource.attributes.get(attribute));
    const isListed = type.attributes.get(attribute)?.values?.literals.includes(text ?? '');
    if (text !== undefined && refused.includes(isListed ? text : '*'))
      return { attribute, message: `the provider ${quote(name)} cannot set '${attribute}' to ${quote(text)}` };
  }
  return undefined;
}

/** `resources { 'user': purge => true }` names a type that is written in Ruby. */
function checkPurgedType(project: Project, resource: ResourceValues): AttributeFault | undefined {
  const [attribute, value] = namevar(resource, 'name');
  const name = textOf(value);
  if (name === undefined || project.findResourceType(name).status !== 'missing') return undefined;
  const suggestion = didYouMean(name, [...project.builtins().resourceTypes.keys()]);
  return { attribute, message: `${quote(name)} is no resource type that is built in or written in Ruby`, suggestion };
}

function* checkByRules({ values = {}, check }: TypeRules, resource: ResourceValues): Generator<AttributeFault> {
  for (const [attribute, value] of resource.attributes) {
    const wanted = Object.hasOwn(values, attribute) ? values[attribute] : undefined;
    const refused = wanted && refusedIn(wanted, value);
    if (!refused) continue;
    const message = `'${attribute}' of ${resource.typeName} must be ${wanted.is}, not ${describeValue(refused)}`;
    yield { attribute, message, help: wanted.help };
  }
  if (check) yield* check(resource);
}

export function checkAttributes(project: Project, types: TypeResolver, resource: ResourceValues): AttributeFault[] {
  const found = project.findResourceType(resource.typeName);
  if (found.status !== 'found') return [];
  const { name: typeName, attributes } = found.value;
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
  const rules = rulesOf(project, found.value);
  if (rules) faults.push(...checkByRules(rules, resource));
  const others = [
    checkProvider(project, found.value, resource),
    rules === resources && checkPurgedType(project, resource),
  ];
  return [...faults, ...others.filter((fault) => !!fault)];
}

/** The agent resolves a Deferred. The Resource API unwraps a Sensitive, and turns some strings into numbers and booleans, before it checks. */
function mayBeConverted(value: PuppetType): boolean {
  if (value.kind === 'tuple') return value.elements.some(({ kind }) => kind === 'opaque');
  if (value.kind === 'struct') return value.members.some(({ type }) => type.kind === 'opaque');
  return (
    value.kind === 'sensitive' || value.kind === 'opaque' || /^(?:true|false|[-+\d.e]+)$/i.test(textOf(value) ?? 'text')
  );
}

import { perObject } from '@pplint/base/collections';
import type { TextFile } from '../model.ts';
import {
  argumentsOf,
  callsIn,
  firstArgumentOf,
  hashOf,
  isCallOf,
  literalOf,
  type RubyCall,
  statementsOf,
} from '../ruby/literals.ts';
import { parseRuby } from '../ruby/prism.ts';
import { patternOf } from '../ruby/regex-literals.ts';
import type { RubyNode, RubyTree } from '../ruby/tree.ts';
import { descriptionOf, locate } from './documentation.ts';
import type { AllowedValues, ResourceAttribute, ResourceType } from './model.ts';

const DEFINES_ATTRIBUTE = /^(?:newparam|newproperty|newcheck|ensurable)$/;
/** What a type's body may call without adding attributes that we do not see. */
const HARMLESS =
  /^(?:new(?:param|property|check)|ensurable|desc|doc=?|features?|validate|auto(?:require|before|subscribe|notify)|apply_to\w*|require(?:_relative)?|private|public|attr_\w+|alias_method|confine)$/;
const DECLARATION = /^(?:Def|Class|SingletonClass|Module|AliasMethod|\w+Write)$/;
const MAX_DEFAULT_LENGTH = 60;

/** A type as JSON can hold it. */
export interface TypeRecord extends Omit<ResourceType, 'attributes'> {
  readonly attributes: readonly ResourceAttribute[];
}

/** What a file that is not the type's own, such as a provider, adds to it. */
export interface TypeExtension extends Pick<TypeRecord, 'attributes' | 'open'> {
  readonly addsValues: boolean;
  /** The parameters that it gives to every type. Undefined if their names cannot be read. */
  readonly metaparameters: readonly string[] | undefined;
}

function descriptionIn(file: TextFile, body: readonly RubyNode[]): string | undefined {
  for (const node of body) {
    if (isCallOf(node, /^(?:desc|doc=?)$/)) return descriptionOf(file, firstArgumentOf(node));
    if (node.type === 'InstanceVariableWrite' && node.name === '@doc') return descriptionOf(file, node.value);
  }
  return undefined;
}

const methodsIn = (body: readonly RubyNode[]): string[] =>
  body.flatMap((node) => (node.type === 'Def' ? node.name : []));

function valuesOf(call: RubyCall): AllowedValues | undefined {
  const body = statementsOf(call);
  const literals = new Set(call.name === 'ensurable' && !call.block ? ['present', 'absent'] : []);
  const patterns: string[] = [];
  let exhaustive =
    !argumentsOf(call).options.has('parent') &&
    callsIn(
      call.block,
      /^(?:validate|include|extend|instance_eval|class_eval)$/,
      (node) => node.type !== 'Def' && node.type !== 'Call',
    ).length === 0 &&
    !methodsIn(body).some((name) => /^(?:(?:unsafe_)?validate|should=?|value=?)$/.test(name));
  for (const each of callsIn(call.block, /^(?:newvalues?|aliasvalue|defaultvalues)$/)) {
    if (!body.includes(each)) exhaustive = false;
    if (each.name === 'defaultvalues') literals.add('present').add('absent');
    const { positional } = argumentsOf(each);
    for (const argument of each.name === 'newvalues' ? positional : positional.slice(0, 1)) {
      const literal = literalOf(argument);
      if (literal !== undefined) literals.add(literal);
      else if (argument.type === 'RegularExpression') patterns.push(patternOf(argument));
      else exhaustive = false;
    }
  }
  return literals.size + patterns.length > 0 ? { literals: [...literals], patterns, exhaustive } : undefined;
}

const shortSource = ({ text }: TextFile, node: RubyNode | undefined): string | undefined =>
  node && node.end - node.start <= MAX_DEFAULT_LENGTH ? text.slice(node.start, node.end) : undefined;

function classicAttributes(file: TextFile, tree: RubyTree): Pick<TypeRecord, 'attributes' | 'namevars' | 'open'> {
  const attributes = new Map<string, ResourceAttribute>();
  const namevars = new Set<string>();
  let open = false;
  for (const call of callsIn(tree.program, DEFINES_ATTRIBUTE)) {
    const isEnsurable = call.name === 'ensurable';
    const name = isEnsurable ? 'ensure' : literalOf(firstArgumentOf(call));
    if (name === undefined) {
      open = true;
      continue;
    }
    const body = statementsOf(call);
    const isKey =
      name === 'name' ||
      literalOf(argumentsOf(call).options.get('namevar')?.value) === 'true' ||
      body.some((node) => isCallOf(node, /^isnamevar$/));
    if (isKey && call.name === 'newparam') namevars.add(name);
    const values = valuesOf(call);
    const defaultCall = body.find((node) => isCallOf(node, /^defaultto$/));
    attributes.set(name, {
      name,
      kind: isEnsurable || call.name === 'newproperty' ? 'property' : 'parameter',
      location: locate(file, isEnsurable ? tree.rangeOf(call.messageLoc!) : firstArgumentOf(call)),
      doc: descriptionIn(file, body),
      values: values && attributes.has(name) ? { ...values, exhaustive: false } : values,
      defaultValue: defaultCall && shortSource(file, firstArgumentOf(defaultCall)),
    });
  }
  return { attributes: [...attributes.values()], namevars: [...namevars], open };
}

function isHarmless(node: RubyNode | null): boolean {
  if (node?.type === 'If') return isHarmless(node.statements) && isHarmless(node.subsequent);
  if (node?.type === 'Unless') return isHarmless(node.statements) && isHarmless(node.elseClause);
  if (node?.type === 'Else') return isHarmless(node.statements);
  if (node?.type === 'Statements') return node.body.every(isHarmless);
  if (node?.type !== 'Call') return !node || DECLARATION.test(node.type);
  if (node.name === 'include') return /^(?:::)?Puppet::Util\b/.test(firstArgumentOf(node)?.location.slice() ?? '');
  return node.receiver && node.receiver.type !== 'Self' ? false : HARMLESS.test(node.name);
}

function classicType(file: TextFile, call: RubyCall, tree: RubyTree): Omit<TypeRecord, 'name'> {
  const body = statementsOf(call);
  const { attributes, namevars, open } = classicAttributes(file, tree);
  const methods = methodsIn(body.flatMap((node) => (node.type === 'SingletonClass' ? statementsOf(node.body) : node)));
  const lacksEnsure = methods.includes('exists?') && !attributes.some(({ name }) => name === 'ensure');
  const isCustom = methods.some((name) => /^(?:valid_parameter\?|validattr\?|initialize_parameters)$/.test(name));
  const setsIsomorphic = body.some((node) => node.type === 'InstanceVariableWrite' && node.name === '@isomorphic');
  return {
    location: locate(file, firstArgumentOf(call)),
    doc: descriptionIn(file, body),
    attributes: lacksEnsure ? [...attributes, { name: 'ensure', kind: 'property' }] : attributes,
    namevars: open ? [] : namevars,
    isomorphic: !setsIsomorphic && !methods.includes('isomorphic?'),
    hasTitlePatterns: methods.includes('title_patterns'),
    open:
      open ||
      isCustom ||
      call.block?.type !== 'Block' ||
      argumentsOf(call).options.has('parent') ||
      !body.every(isHarmless),
  };
}

function resourceApiType(file: TextFile, call: RubyCall): Omit<TypeRecord, 'name'> {
  const { options } = hashOf(firstArgumentOf(call)) ?? argumentsOf(call);
  const listed = hashOf(options.get('attributes')?.value);
  const namevars: string[] = [];
  const attributes = [...(listed?.options ?? [])].map(([name, { key, value }]): ResourceAttribute => {
    const settings = hashOf(value)?.options;
    const behaviour = literalOf((settings?.get('behaviour') ?? settings?.get('behavior'))?.value);
    if (behaviour === 'namevar') namevars.push(name);
    return {
      name,
      kind: behaviour === 'namevar' || behaviour === 'parameter' ? 'parameter' : 'property',
      location: locate(file, key),
      doc: descriptionOf(file, (settings?.get('desc') ?? settings?.get('docs'))?.value),
      dataType: literalOf(settings?.get('type')?.value),
      defaultValue: shortSource(file, settings?.get('default')?.value),
    };
  });
  return {
    location: locate(file, options.get('name')?.value),
    doc: descriptionOf(file, (options.get('docs') ?? options.get('desc'))?.value),
    attributes,
    namevars,
    isomorphic: true,
    hasTitlePatterns: options.has('title_patterns'),
    open: !listed || listed.positional.length > 0,
  };
}

/** Reads the type in `lib/puppet/type/NAME.rb`, in either API. */
export function readResourceType(file: TextFile, name: string): TypeRecord {
  const tree = parseRuby(file.text);
  const [call, second] = callsIn(tree?.program, /^(?:newtype|register_type)$/);
  if (!tree || !call || second || tree.errors.length > 0) {
    return {
      name,
      location: locate(file, undefined),
      attributes: tree && !second ? classicAttributes(file, tree).attributes : [],
      namevars: [],
      isomorphic: true,
      hasTitlePatterns: true,
      open: true,
    };
  }
  const type = call.name === 'newtype' ? classicType(file, call, tree) : resourceApiType(file, call);
  // Puppet adds it once the type has a provider, which any module can supply.
  return { name, ...type, attributes: [...type.attributes, { name: 'provider', kind: 'parameter' }] };
}

export const mayExtendType = perObject(({ text }: TextFile) =>
  /\b(?:new(?:param|property|check|values?)|ensurable)\b/.test(text),
);

export function readTypeExtension(file: TextFile): TypeExtension {
  const tree = parseRuby(file.text);
  if (!tree) return { attributes: [], open: true, addsValues: true, metaparameters: undefined };
  const { attributes, open } = classicAttributes(file, tree);
  const names = callsIn(tree.program, /^newmetaparam$/).map((call) => literalOf(firstArgumentOf(call)));
  return {
    attributes,
    open: open || tree.errors.length > 0,
    addsValues: callsIn(tree.program, /^newvalues?$/).length > 0,
    metaparameters: names.includes(undefined) ? undefined : (names as string[]),
  };
}

const byName = (attributes: Iterable<ResourceAttribute>): ResourceType['attributes'] =>
  new Map(Array.from(attributes, (attribute) => [attribute.name, attribute]));

export const typeOfRecord = (record: TypeRecord): ResourceType => ({
  ...record,
  attributes: byName(record.attributes),
});

export function extendResourceType(type: ResourceType, { attributes, open, addsValues }: TypeExtension): ResourceType {
  const kept = Array.from(type.attributes.values(), (attribute) =>
    addsValues && attribute.values ? { ...attribute, values: { ...attribute.values, exhaustive: false } } : attribute,
  );
  return { ...type, attributes: byName([...attributes, ...kept]), open: type.open || open };
}

import { flatMap, perObject } from '@pplint/base/collections';
import type { TextFile } from '../model.ts';
import { callAt, elementsOf, findCalls, hashOf, literalOf, type RubyCall } from '../ruby/calls.ts';
import { isGroup, isOperator, outlineRuby, type RubyStatement } from '../ruby/outline.ts';
import { dedent, locate } from './documentation.ts';
import type { AllowedValues, ResourceAttribute, ResourceType } from './model.ts';

const DEFINES_ATTRIBUTE = /^(?:newparam|newproperty|newcheck|ensurable)$/;
/** What may stand in a type's body without adding attributes that we do not see. */
const HARMLESS =
  /^(?:new(?:param|property|check)|ensurable|desc|doc|features?|validate|auto(?:require|before|subscribe|notify)|apply_to\w*|require(?:_relative)?|private|public|attr_\w+|alias(?:_method)?|confine|def|class|module)$/;
const MAX_DEFAULT_LENGTH = 60;

interface Attributes {
  readonly attributes: Map<string, ResourceAttribute>;
  readonly namevars: string[];
  open: boolean;
}

function descriptionIn(body: readonly RubyStatement[]): string | undefined {
  const statement = body.find(([first]) => /^(?:desc|@doc|doc)$/.test(first!.value));
  const items = flatMap(statement?.slice(1) ?? [], (item) => (isGroup(item, '(') ? item.statements.flat() : [item]));
  const first = items.find((item) => !isOperator(item, '='));
  return first && /^(?:string|dynamic)$/.test(first.kind) ? dedent(first.value) : undefined;
}

const methodsIn = (body: readonly RubyStatement[]): string[] =>
  flatMap(body, ([item]) => {
    const head = isGroup(item, 'def') ? item.statements[0] : undefined;
    const name = head?.[isOperator(head[1], '.') ? 2 : 0];
    return name ? [name.value] : [];
  });

function valuesOf(call: RubyCall): AllowedValues | undefined {
  const body = call.block?.statements ?? [];
  const literals = new Set(call.name.value === 'ensurable' && !call.block ? ['present', 'absent'] : []);
  const patterns: string[] = [];
  let exhaustive =
    !call.options.has('parent') &&
    !body.some(([first]) => /^(?:validate|include|extend|instance_eval|class_eval)$/.test(first!.value)) &&
    !methodsIn(body).some((name) => /^(?:(?:unsafe_)?validate|should|value)$/.test(name));
  for (const { name, positional, around } of findCalls(body, /^(?:newvalues?|aliasvalue|defaultvalues)$/)) {
    if (around.length > 0) exhaustive = false;
    if (name.value === 'defaultvalues') literals.add('present').add('absent');
    for (const argument of name.value === 'newvalues' ? positional : positional.slice(0, 1)) {
      const literal = literalOf(argument);
      if (literal !== undefined) literals.add(literal);
      else if (argument.length === 1 && argument[0]!.kind === 'regex') patterns.push(argument[0]!.value);
      else exhaustive = false;
    }
  }
  return literals.size + patterns.length > 0 ? { literals: [...literals], patterns, exhaustive } : undefined;
}

function shortSource(file: TextFile, expression: RubyStatement | undefined): string | undefined {
  const { start, end } = locate(file, expression);
  return end > start && end - start <= MAX_DEFAULT_LENGTH ? file.text.slice(start, end) : undefined;
}

function classicAttributes(file: TextFile, statements: readonly RubyStatement[]): Attributes {
  const found: Attributes = { attributes: new Map(), namevars: [], open: false };
  for (const call of findCalls(statements, DEFINES_ATTRIBUTE)) {
    const isEnsurable = call.name.value === 'ensurable';
    const name = isEnsurable ? 'ensure' : literalOf(call.positional[0]);
    if (name === undefined) {
      found.open = true;
      continue;
    }
    const body = call.block?.statements ?? [];
    const isKey =
      name === 'name' ||
      literalOf(call.options.get('namevar')) === 'true' ||
      body.some(([first]) => first!.value === 'isnamevar');
    if (isKey && call.name.value === 'newparam' && !found.namevars.includes(name)) found.namevars.push(name);
    const earlier = found.attributes.get(name);
    const values = valuesOf(call);
    const defaultStatement = body.find(([first]) => first!.value === 'defaultto');
    found.attributes.set(name, {
      name,
      kind: isEnsurable || call.name.value === 'newproperty' ? 'property' : 'parameter',
      location: locate(file, isEnsurable ? [call.name] : call.positional[0]),
      doc: descriptionIn(body),
      values: values && earlier ? { ...values, exhaustive: false } : values,
      defaultValue: defaultStatement && shortSource(file, callAt(defaultStatement, 0).positional[0]),
    });
  }
  return found;
}

function isHarmless(statement: RubyStatement): boolean {
  const [first, second] = statement;
  if (first!.value === 'include') return second?.value === 'Puppet' && statement[3]?.value === 'Util';
  return (
    HARMLESS.test(first!.value) ||
    isOperator(second, '=') ||
    (first!.value === 'self' && HARMLESS.test(statement[2]?.value ?? ''))
  );
}

function classicType(file: TextFile, call: RubyCall, statements: readonly RubyStatement[]): Omit<ResourceType, 'name'> {
  const body = call.block?.statements ?? [];
  const { attributes, namevars, open } = classicAttributes(file, statements);
  const methods = methodsIn(body);
  if (!attributes.has('ensure') && methods.includes('exists?'))
    attributes.set('ensure', { name: 'ensure', kind: 'property' });
  const isCustom = methods.some((name) => /^(?:valid_parameter\?|validattr\?|initialize_parameters)$/.test(name));
  const isOpen = open || isCustom || !call.block || call.options.has('parent') || !body.every(isHarmless);
  return {
    location: locate(file, call.positional[0]),
    doc: descriptionIn(body),
    attributes,
    namevars: open ? [] : namevars,
    isomorphic: !body.some(([first]) => first!.value === '@isomorphic') && !methods.includes('isomorphic?'),
    hasTitlePatterns: methods.includes('title_patterns'),
    open: isOpen,
  };
}

function resourceApiType(file: TextFile, call: RubyCall): Omit<ResourceType, 'name'> {
  const { options } = hashOf(call.positional[0]) ?? call;
  const written = options.get('attributes');
  const listed = hashOf(written);
  const keys = isGroup(written?.[0], '{') ? elementsOf(written[0].statements.flat()).map(([key]) => key!) : [];
  const keyOf = new Map(keys.map((key) => [key.value, key]));
  const attributes = new Map<string, ResourceAttribute>();
  const namevars: string[] = [];
  for (const [name, definition] of listed?.options ?? []) {
    const settings = hashOf(definition)?.options;
    const behaviour = literalOf(settings?.get('behaviour') ?? settings?.get('behavior'));
    if (behaviour === 'namevar') namevars.push(name);
    attributes.set(name, {
      name,
      kind: behaviour === 'namevar' || behaviour === 'parameter' ? 'parameter' : 'property',
      location: locate(file, [keyOf.get(name) ?? call.name]),
      doc: dedent(literalOf(settings?.get('desc') ?? settings?.get('docs'))),
      dataType: literalOf(settings?.get('type')),
      defaultValue: shortSource(file, settings?.get('default')),
    });
  }
  return {
    location: locate(file, options.get('name')),
    doc: dedent(literalOf(options.get('docs') ?? options.get('desc'))),
    attributes,
    namevars,
    isomorphic: true,
    hasTitlePatterns: options.has('title_patterns'),
    open: !listed || listed.positional.length > 0,
  };
}

/** Reads the type in `lib/puppet/type/NAME.rb`, in either API. */
export function readResourceType(file: TextFile, name: string): ResourceType {
  const { statements, problem } = outlineRuby(file.text);
  const [call, second] = findCalls(statements, /^(?:newtype|register_type)$/);
  if (!call || second || problem) {
    const { attributes } = classicAttributes(file, second ? [] : statements);
    return {
      name,
      location: locate(file, undefined),
      attributes,
      namevars: [],
      isomorphic: true,
      hasTitlePatterns: true,
      open: true,
    };
  }
  const type = call.name.value === 'newtype' ? classicType(file, call, statements) : resourceApiType(file, call);
  // Puppet adds it once the type has a provider, which any module can supply.
  const provider: ResourceAttribute = { name: 'provider', kind: 'parameter' };
  return { name, ...type, attributes: new Map([...type.attributes, ['provider', provider]]) };
}

export const mayExtendType = perObject(({ text }: TextFile) =>
  /\b(?:new(?:param|property|check|values?)|ensurable)\b/.test(text),
);

/** The parameters that a file gives to every type. Undefined if their names cannot be read. */
export function metaparametersIn({ text }: TextFile): string[] | undefined {
  if (!text.includes('newmetaparam')) return [];
  const names = findCalls(outlineRuby(text).statements, /^newmetaparam$/).map((call) => literalOf(call.positional[0]));
  return names.includes(undefined) ? undefined : (names as string[]);
}

/** The type with whatever another file, such as a provider, adds to it. */
export function extendResourceType(type: ResourceType, file: TextFile): ResourceType {
  if (!mayExtendType(file)) return type;
  const { statements, problem } = outlineRuby(file.text);
  const added = classicAttributes(file, statements);
  const addsValues = findCalls(statements, /^newvalues?$/).length > 0;
  const kept = [...type.attributes].map(([name, attribute]): [string, ResourceAttribute] => [
    name,
    addsValues && attribute.values ? { ...attribute, values: { ...attribute.values, exhaustive: false } } : attribute,
  ]);
  return { ...type, attributes: new Map([...added.attributes, ...kept]), open: type.open || added.open || !!problem };
}

import { listed } from '@pplint/base/wording';
import { quote } from '@pplint/grammar/quoting';
import type { Bounds, PuppetType, StructMember } from './model.ts';

const MAX_SHOWN_TEXT = 60;

/** `apache::vhost` as `Apache::Vhost`. */
export function capitalize(name: string): string {
  return name.replaceAll(/(?:^|::)[a-z]/g, (start) => start.toUpperCase());
}

function generic(name: string, parameters: readonly string[]): string {
  return parameters.length === 0 ? name : `${name}[${parameters.join(', ')}]`;
}

function limits({ min, max }: Bounds, lowest: number): string[] {
  if (max === Infinity) return min === lowest ? [] : [`${min}`];
  return [min === -Infinity ? 'default' : `${min}`, `${max}`];
}

const isAnything = (type: PuppetType): boolean => type.kind === 'any' || type.kind === 'unknown';
const printRegex = (pattern: string): string => `/${pattern.replaceAll('/', '\\/').replaceAll('\n', '\\n')}/`;

function printCollection(name: string, parts: readonly PuppetType[], bounds: Bounds): string {
  const size = limits(bounds, 0);
  return size.length === 0 && parts.every(isAnything) ? name : generic(name, [...parts.map(printType), ...size]);
}

function printMember({ key, optional, type }: StructMember): string {
  return `${optional && type.kind !== 'optional' ? `Optional[${quote(key)}]` : quote(key)} => ${printType(type)}`;
}

/** In Puppet's syntax. What is unknown prints as `Any`. */
export function printType(type: PuppetType): string {
  switch (type.kind) {
    case 'unknown':
      return 'Any';
    case 'any':
    case 'undef':
    case 'default':
      return capitalize(type.kind);
    case 'boolean':
      return generic('Boolean', type.value === undefined ? [] : [`${type.value}`]);
    case 'integer':
    case 'float':
      return generic(capitalize(type.kind), limits(type, -Infinity));
    case 'string':
      return generic('String', (type.value ?? type.prefix) === undefined ? limits(type, 0) : []);
    case 'enum':
      return generic('Enum', [...type.values.map(quote), ...(type.ignoreCase ? ['true'] : [])]);
    case 'pattern':
      return generic('Pattern', type.patterns.map(printRegex));
    case 'regexp':
      return generic('Regexp', type.pattern === undefined ? [] : [printRegex(type.pattern)]);
    case 'array':
      return printCollection('Array', [type.element], type);
    case 'hash':
      return printCollection('Hash', [type.key, type.value], type);
    case 'tuple': {
      const isExact = type.min === type.elements.length && type.max === type.min;
      return generic('Tuple', [...type.elements.map(printType), ...(isExact ? [] : limits(type, -1))]);
    }
    case 'struct':
      return `Struct[{${type.members.map(printMember).join(', ')}}]`;
    case 'variant': {
      const options = [...new Set(type.options.map(printType))];
      return options.length === 1 ? options[0]! : generic('Variant', options);
    }
    case 'optional':
    case 'notUndef':
    case 'sensitive':
    case 'type':
      return generic(capitalize(type.kind), isAnything(type.type) ? [] : [printType(type.type)]);
    case 'resource':
      return generic(capitalize(type.typeName ?? 'resource'), type.title === undefined ? [] : [quote(type.title)]);
    case 'alias':
    case 'opaque':
      return type.name;
  }
}

const withArticle = (name: string): string => `${/^(?:[AEIO]|Un)/.test(name) ? 'an' : 'a'} ${name}`;

function shown(text: string): string {
  return quote(text.length > MAX_SHOWN_TEXT ? `${[...text].slice(0, MAX_SHOWN_TEXT).join('')}…` : text);
}

/** What is known of a value, to stand in a sentence: `the String 'a'`, `an Array`. */
export function describeValue(type: PuppetType): string {
  switch (type.kind) {
    case 'undef':
    case 'default':
      return type.kind;
    case 'boolean':
      return type.value === undefined ? 'a Boolean' : `the Boolean ${type.value}`;
    case 'integer':
    case 'float':
      return type.min === type.max ? `the ${capitalize(type.kind)} ${type.min}` : withArticle(printType(type));
    case 'string':
      if (type.value !== undefined) return type.value === '' ? 'an empty String' : `the String ${shown(type.value)}`;
      return type.prefix ? `a String that starts with ${shown(type.prefix)}` : 'a String';
    case 'tuple':
      return type.max === 0 ? 'an empty Array' : 'an Array';
    case 'struct':
      return type.members.length === 0 ? 'an empty Hash' : 'a Hash';
    case 'sensitive':
      return 'a Sensitive value';
    case 'type':
      return `the ${type.type.kind === 'resource' ? 'reference' : 'type'} ${printType(type.type)}`;
    case 'variant':
      return listed([...new Set(type.options.map(describeValue))]);
    default:
      return withArticle(printType(type));
  }
}

/** What a parameter accepts, to stand in a sentence: `an Integer from 1 to 5`, `'on' or 'off'`. */
export function describeType(type: PuppetType): string {
  switch (type.kind) {
    case 'undef':
    case 'default':
      return type.kind;
    case 'boolean':
      return type.value === undefined ? 'a Boolean' : `${type.value}`;
    case 'integer':
    case 'float': {
      const name = withArticle(capitalize(type.kind));
      if (type.max === Infinity) return type.min === -Infinity ? name : `${name} of at least ${type.min}`;
      return type.min === -Infinity ? `${name} of at most ${type.max}` : `${name} from ${type.min} to ${type.max}`;
    }
    case 'string':
      if (type.value !== undefined) return quote(type.value);
      return type.min === 1 && type.max === Infinity ? 'a non-empty String' : withArticle(printType(type));
    case 'enum':
      return type.values.length === 0 ? 'a String' : listed(type.values.map(quote));
    case 'pattern':
      return type.patterns.length === 0 ? 'a String' : `a String that matches ${listed(type.patterns.map(printRegex))}`;
    case 'struct':
      return 'a Hash';
    case 'optional':
      return describeType(type.type);
    case 'variant':
      return listed([...new Set(type.options.map(describeType))]);
    default:
      return withArticle(printType(type));
  }
}

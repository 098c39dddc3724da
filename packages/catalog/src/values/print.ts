import { capitalize, printType, type PuppetType } from '@pplint/analysis';
import { singleQuoted } from '@pplint/grammar/quoting';
import { scalarText } from '@pplint/project';
import type { Data } from '../model.ts';
import {
  Big,
  Choice,
  DataType,
  Default,
  Float,
  Hash,
  type Labeller,
  List,
  Reference,
  Regex,
  Rich,
  Sensitive,
  Text,
  type Title,
  Unknown,
  type Value,
} from './value.ts';

const REDACTED = 'Sensitive [value redacted]';

/** Whether Puppet prints the type as pplint does. */
function isPrintedAlike(type: PuppetType): boolean {
  if (type.kind === 'array') return type.max > 0 && isPrintedAlike(type.element);
  return ['any', 'undef', 'boolean', 'integer', 'string'].includes(type.kind);
}

/** As interpolation gives it. Undefined if that is not known. */
export function stringify(value: Value): string | undefined {
  if (typeof value === 'string') return value;
  if (typeof value !== 'object') return value === undefined ? '' : String(value);
  if (value instanceof Unknown || value instanceof Rich) return value.text;
  if (value instanceof DataType) return isPrintedAlike(value.type) ? printType(value.type) : undefined;
  if (value instanceof Float) return scalarText({ value: value.value, isFloat: true });
  if (value instanceof Big) return String(value.value);
  if (value instanceof Sensitive) return REDACTED;
  if (value instanceof Default) return 'default';
  if (value instanceof Regex) return /[/\n]/.test(value.pattern) ? undefined : `/${value.pattern}/`;
  if (value instanceof Reference && typeof value.title === 'string') {
    if (value.type === 'class') return `Class[${value.title}]`;
    return /^[ -&(-[\]-~]*$/.test(value.title) ? `${capitalize(value.type)}['${value.title}']` : undefined;
  }
  if (value instanceof List && value.known) {
    const items = value.items.map(stringify);
    return items.includes(undefined) ? undefined : `[${items.join(', ')}]`;
  }
  if (value instanceof Hash && value.known) {
    const pairs = Array.from(value.entries, (pair) => pair.map(stringify));
    const isKnown = pairs.every((pair) => !pair.includes(undefined));
    return isKnown ? `{${pairs.map((pair) => pair.join(' => ')).join(', ')}}` : undefined;
  }
  return undefined;
}

const MAX_PART_LENGTH = 40;

/** What is not known of a title, without the story of how it was computed. */
function printPart(part: Unknown | Choice, label: Labeller, variable?: string): string {
  const text = printValue(part, label);
  if (text.length <= MAX_PART_LENGTH) return text;
  return variable ? `$${variable}` : `${text.slice(0, MAX_PART_LENGTH - 1)}…`;
}

export function printTitle(title: Title, label: Labeller): string {
  if (typeof title === 'string') return title;
  const parts = title instanceof Text ? title.parts : [title];
  const names = title instanceof Text ? title.names : [];
  return parts
    .map((part, index) =>
      typeof part === 'string' ? part : `\${${printPart(part, label, names[index]).replace(/^\$/, '')}}`,
    )
    .join('');
}

export function printReference(type: string, title: Title, label: Labeller): string {
  return `${capitalize(type)}[${title instanceof Unknown ? printPart(title, label) : printValue(title, label)}]`;
}

/** As Puppet code, for a reader. */
export function printValue(value: Value, label: Labeller): string {
  const print = (item: Value): string => printValue(item, label);
  if (typeof value === 'string') return singleQuoted(value);
  if (typeof value !== 'object') return value === undefined ? 'undef' : String(value);
  if (value instanceof Unknown) return label(value);
  if (value instanceof Text) return `"${printTitle(value, label)}"`;
  if (value instanceof Choice) return value.options.map((option) => print(option.value)).join(' or ');
  if (value instanceof List) return `[${value.items.map(print).join(', ')}]`;
  if (value instanceof Hash) {
    return `{${Array.from(value.entries, ([key, item]) => `${print(key)} => ${print(item)}`).join(', ')}}`;
  }
  if (value instanceof Reference) return printReference(value.type, value.title, label);
  if (value instanceof Rich) return `${value.kind}('${value.text}')`;
  if (value instanceof Regex) return `/${value.pattern}/`;
  if (value instanceof DataType) return value.name ?? printType(value.type);
  if (value instanceof Float) return stringify(value) ?? String(value.value);
  return stringify(value) ?? 'a collector';
}

/** Undefined unless it is wholly known, and is plain data or references. */
export function toData(value: Value): Data | undefined {
  if (typeof value !== 'object') return value ?? null;
  if (value instanceof Float) return value.value;
  // JSON has no exact number for it.
  if (value instanceof Big) return String(value.value);
  if (value instanceof Reference) {
    return typeof value.title === 'string' ? `${capitalize(value.type)}[${value.title}]` : undefined;
  }
  if (value instanceof List) {
    const items = value.items.map(toData);
    return items.includes(undefined) ? undefined : (items as Data[]);
  }
  if (!(value instanceof Hash) || !value.known) return undefined;
  const entries = Array.from(value.entries, ([key, item]) => [String(key), toData(item)] as const);
  return entries.some(([, item]) => item === undefined) ? undefined : (Object.fromEntries(entries) as Data);
}

export function fromData(data: Data): Value {
  if (typeof data === 'number' && !Number.isInteger(data)) return new Float(data);
  if (typeof data !== 'object' || data === null) return data ?? undefined;
  if (Array.isArray(data)) return new List(data.map(fromData));
  return new Hash(new Map(Object.entries(data).map(([key, item]) => [key, fromData(item)])));
}

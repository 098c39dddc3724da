import { counted } from '@pplint/base/wording';
import { quote } from '@pplint/grammar/quoting';
import { didYouMean } from '../suggest.ts';
import { types } from './build.ts';
import { elementAt, fits, isList, isTable, optionsOf, sizeOf, within } from './match.ts';
import type { Bounds, Match, Mismatch, PuppetType, TypeOfKind } from './model.ts';
import { describeType, describeValue } from './print.ts';

type Path = Mismatch['path'];

const MAX_PATH = 32;

function at(path: Path): string {
  const steps = path.map((step) => `[${typeof step === 'string' ? quote(step) : step}]`);
  return steps.length === 0 ? '' : ` at ${steps.join('')}`;
}

function wrongSize(expected: Bounds, actual: Bounds, path: Path, nouns: [string, string]): Mismatch {
  const tooFew = actual.max < expected.min;
  const limit = expected.min === expected.max ? '' : tooFew ? 'at least ' : 'at most ';
  const wanted = counted(tooFew ? expected.min : expected.max, ...nouns);
  return { path, message: `expects ${limit}${wanted}${at(path)}, not ${tooFew ? actual.max : actual.min}` };
}

function inList(expected: PuppetType, actual: TypeOfKind<'array' | 'tuple'>, path: Path): Mismatch | undefined {
  if (!isList(expected)) return undefined;
  if (within(expected, actual) === 'never') return wrongSize(expected, actual, path, ['element', 'elements']);
  const elements = actual.kind === 'tuple' ? actual.elements : [actual.element];
  const index = elements.findIndex((element, position) => fits(elementAt(expected, position), element) === 'never');
  return index === -1 ? undefined : explain(elementAt(expected, index), elements[index]!, [...path, index]);
}

function inStruct(expected: TypeOfKind<'struct'>, actual: TypeOfKind<'struct'>, path: Path): Mismatch | undefined {
  const absent = expected.members.filter(({ key }) => !actual.members.some((member) => member.key === key));
  for (const { key, type, optional } of actual.members) {
    if (optional) continue;
    const member = expected.members.find((candidate) => candidate.key === key);
    if (member && fits(member.type, type) === 'never') return explain(member.type, type, [...path, key]);
    if (member) continue;
    const suggestion = didYouMean(
      key,
      absent.map((other) => other.key),
    );
    return { path: [...path, key], message: `takes no key ${quote(key)}${at(path)}`, suggestion, inKey: true };
  }
  const required = absent.find((member) => !member.optional);
  return required && { path, message: `needs the key ${quote(required.key)}${at(path)}`, isAbsent: true };
}

function inTable(expected: PuppetType, actual: TypeOfKind<'hash' | 'struct'>, path: Path): Mismatch | undefined {
  if (expected.kind === 'struct' && actual.kind === 'struct') return inStruct(expected, actual, path);
  if (expected.kind !== 'hash') return undefined;
  if (within(expected, sizeOf(actual)) === 'never') {
    return wrongSize(expected, sizeOf(actual), path, ['entry', 'entries']);
  }
  for (const { key, type, optional } of actual.kind === 'struct' ? actual.members : []) {
    if (optional) continue;
    if (fits(expected.value, type) === 'never') return explain(expected.value, type, [...path, key]);
    if (fits(expected.key, types.string(key)) !== 'never') continue;
    return {
      path: [...path, key],
      message: `expects each key${at(path)} to be ${describeType(expected.key)}, not ${quote(key)}`,
      suggestion: didYouMean(key, enumValues(expected.key)),
      inKey: true,
    };
  }
  return undefined;
}

/** The strings that a type lists. */
export function enumValues(type: PuppetType): string[] {
  return optionsOf(type).flatMap((option) => (option.kind === 'enum' ? option.values : []));
}

/** An alias's name says little when the value is of the right kind, so add what it stands for if that is short. */
function describeExpected(expected: PuppetType): string {
  const inner = expected.kind === 'optional' ? expected.type : expected;
  const options = optionsOf(inner);
  const isShort = options.every(({ kind }) => kind === 'enum' || kind === 'integer' || kind === 'boolean');
  if (inner.kind !== 'alias' || !isShort || options.length === 0) return describeType(inner);
  return `${describeType(inner)} (${describeType({ kind: 'variant', options })})`;
}

function inside(expected: PuppetType, actual: PuppetType, path: Path): Mismatch | undefined {
  if (path.length === MAX_PATH) return undefined;
  // Look inside only where one option is plainly the one that was meant.
  const [meant, ...others] = optionsOf(expected).filter(isList(actual) ? isList : isTable);
  if (!meant || others.length > 0) return undefined;
  if (isList(actual)) return inList(meant, actual, path);
  return isTable(actual) ? inTable(meant, actual, path) : undefined;
}

function withoutValue(type: PuppetType): PuppetType {
  if (type.kind === 'variant') return { kind: 'variant', options: type.options.map(withoutValue) };
  if (type.kind === 'integer' || type.kind === 'float') return types[type.kind]();
  return (type.kind === 'string' && type.value !== '') || type.kind === 'enum' ? types.string() : type;
}

function explain(expected: PuppetType, actual: PuppetType, path: Path): Mismatch {
  // What is given where a Sensitive is taken is a secret, whatever else is wrong with it.
  const shown = optionsOf(expected).some(({ kind }) => kind === 'sensitive') ? withoutValue(actual) : actual;
  const text = shown.kind === 'string' ? shown.value : undefined;
  return (
    inside(expected, actual, path) ?? {
      path,
      message: `expects ${describeExpected(expected)}${at(path)}, not ${describeValue(shown)}`,
      suggestion: text === undefined ? undefined : didYouMean(text, enumValues(expected)),
      ...(actual.kind === 'undef' && { isAbsent: true }),
    }
  );
}

/** Like `fits`, and says why not. */
export function matchType(expected: PuppetType, actual: PuppetType): Match {
  const verdict = fits(expected, actual);
  return verdict === 'never' ? { verdict, ...explain(expected, actual, []) } : { verdict };
}

import type { CallFault, FunctionSignature, Overload, SignatureParameter } from './model.ts';
import { matchType } from './types/explain.ts';
import { fits } from './types/match.ts';
import type { PuppetType } from './types/model.ts';
import { counted, describeValue, listed } from './types/print.ts';

const fewest = ({ parameters }: Overload): number => parameters.findLastIndex((parameter) => parameter.required) + 1;
const most = ({ parameters }: Overload): number => (parameters.at(-1)?.repeated ? Infinity : parameters.length);

function parameterAt({ parameters }: Overload, index: number): SignatureParameter {
  return parameters[Math.min(index, parameters.length - 1)]!;
}

function firstMisfit(overload: Overload, values: readonly PuppetType[]): number {
  return values.findIndex((value, index) => {
    const { type, repeated, node } = parameterAt(overload, index);
    // In Puppet code, `Array[String] *$rest` may describe the rest as a whole.
    return !(repeated && node && type.kind === 'array') && fits(type, value) === 'never';
  });
}

function usage(name: string, overloads: readonly Overload[]): string {
  const calls = overloads.map(({ parameters, block }) => {
    const written = parameters.map(({ name: parameter, typeText, required, repeated }) => {
      const text = `${typeText ? `${typeText.replaceAll(/\s+/g, ' ')} ` : ''}${repeated ? '*' : ''}$${parameter}`;
      return required || repeated ? text : `[${text}]`;
    });
    return `${name}(${written.join(', ')})${block === 'required' ? ' |…| { … }' : ''}`;
  });
  return `call it as ${listed([...new Set(calls)])}`;
}

function wrongCount(name: string, overloads: readonly Overload[], count: number): string {
  const min = Math.min(...overloads.map(fewest));
  const max = Math.max(...overloads.map(most));
  if (count > min && count < max) return `${name}() cannot take ${counted(count, 'argument')}`;
  if (min === max) return `${name}() takes ${counted(min, 'argument')}, not ${count}`;
  const limit = count < min ? `at least ${counted(min, 'argument')}` : `at most ${counted(max, 'argument')}`;
  return `${name}() takes ${limit}, not ${count}`;
}

export function checkCall(
  { name, overloads, open }: FunctionSignature,
  values: readonly PuppetType[],
  hasBlock: boolean,
): CallFault | undefined {
  if (open || overloads.length === 0) return undefined;
  const byCount = overloads.filter((overload) => values.length >= fewest(overload) && values.length <= most(overload));
  const candidates = byCount.filter(({ block }) => block !== (hasBlock ? 'none' : 'required'));
  const misfits = candidates.map((overload) => firstMisfit(overload, values));
  if (misfits.includes(-1)) return undefined;

  const help = usage(name, overloads);
  if (byCount.length === 0) return { message: wrongCount(name, overloads, values.length), help };
  if (candidates.length === 0) return { message: `${name}() ${hasBlock ? 'takes no' : 'needs a'} block`, help };
  // Blame the argument at which the most promising overloads give up.
  const argument = Math.max(...misfits);
  const value = values[argument]!;
  const parameters = candidates
    .filter((_, index) => misfits[index] === argument)
    .map((it) => parameterAt(it, argument));
  const match = matchType({ kind: 'variant', options: parameters.map((parameter) => parameter.type) }, value);
  const problem = match.verdict === 'never' ? match.message : `cannot be ${describeValue(value)}`;
  return { message: `argument ${argument + 1} of ${name}() ${problem}`, argument, help };
}

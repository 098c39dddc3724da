import { counted, listed } from '@pplint/base/wording';
import type { Lambda } from '@pplint/grammar';
import type { CallFault, FunctionSignature, Overload, SignatureParameter } from './model.ts';
import { matchType } from './types/explain.ts';
import { fits } from './types/match.ts';
import type { PuppetType } from './types/model.ts';
import { describeValue } from './types/print.ts';

const isRequired = ({ required }: SignatureParameter): boolean => required;
const fewest = ({ parameters }: Overload): number => parameters.findLastIndex(isRequired) + 1;
const most = ({ parameters }: Overload): number => (parameters.at(-1)?.repeated ? Infinity : parameters.length);

function parameterAt({ parameters }: Overload, index: number): SignatureParameter {
  return parameters[Math.min(index, parameters.length - 1)]!;
}

function firstMisfit(overload: Overload, values: readonly PuppetType[]): number {
  for (let index = 0; index < values.length; index++) {
    const { type, repeated, node } = parameterAt(overload, index);
    // In Puppet code, `Array[String] *$rest` may describe the rest as a whole.
    if (!(repeated && node && type.kind === 'array') && fits(type, values[index]!) === 'never') return index;
  }
  return -1;
}

const takesCount = (overload: Overload, count: number): boolean => count <= most(overload) && count >= fewest(overload);
const takesBlock = ({ block }: Overload, lambda: Lambda | undefined): boolean =>
  block !== (lambda ? 'none' : 'required');

function takesParametersOf({ blockArity }: Overload, { parameters: { items } }: Lambda): boolean {
  if (!blockArity) return true;
  const needed = items.filter(({ rest, defaultValue }) => !rest && !defaultValue).length;
  return needed <= blockArity.max && (items.length >= blockArity.min || items.some(({ rest }) => rest));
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

function wrongBlock(name: string, overloads: readonly Overload[], { parameters: { items } }: Lambda): CallFault {
  const arities = overloads.map(({ blockArity }) => blockArity!);
  const counts = [...new Set(arities.flatMap(({ min, max }) => [min, max]))].sort((a, b) => a - b);
  const wanted = listed([...counts.slice(0, -1).map(String), counted(counts.at(-1)!, 'parameter')]);
  return { message: `the block of ${name}() must have ${wanted}, not ${items.length}` };
}

export function checkCall(
  signature: FunctionSignature,
  values: readonly PuppetType[],
  lambda: Lambda | undefined,
): CallFault | undefined {
  if (signature.open || signature.overloads.length === 0) return undefined;
  for (const overload of signature.overloads) {
    const isCandidate = takesCount(overload, values.length) && takesBlock(overload, lambda);
    if (isCandidate && (!lambda || takesParametersOf(overload, lambda)) && firstMisfit(overload, values) === -1)
      return undefined;
  }
  return faultOf(signature, values, lambda);
}

/** Why no overload takes the call. */
function faultOf(
  { name, overloads }: FunctionSignature,
  values: readonly PuppetType[],
  lambda: Lambda | undefined,
): CallFault {
  const byCount = overloads.filter((overload) => takesCount(overload, values.length));
  const candidates = byCount.filter((overload) => takesBlock(overload, lambda));
  const misfits = candidates.map((overload) => firstMisfit(overload, values));
  const fitting = candidates.filter((_, index) => misfits[index] === -1);
  if (fitting.length > 0) return wrongBlock(name, fitting, lambda!);

  const help = usage(name, overloads);
  if (byCount.length === 0) return { message: wrongCount(name, overloads, values.length), help };
  if (candidates.length === 0) return { message: `${name}() ${lambda ? 'takes no' : 'needs a'} block`, help };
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

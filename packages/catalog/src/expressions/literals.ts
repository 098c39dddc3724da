import type { ArrayLiteral, Expression, HashLiteral, Interpolation, Text } from '@pplint/grammar';
import type { Evaluation } from '../evaluation.ts';
import { bounded, concatenate, expand, hasChoice, narrow } from '../values/choices.ts';
import { Choice, EMPTY_HASH, EMPTY_LIST, Hash, isVague, List, Text as VagueText, type Value } from '../values/value.ts';
import { evaluate } from './evaluate.ts';

export function evaluateString(run: Evaluation, parts: readonly (Text | Interpolation)[]): Value {
  return concatenate(
    run,
    parts.map((part) => (part.type === 'Text' ? part.value : evaluate(run, part.expression))),
  );
}

/** With `*` spread. Undefined if that leaves their number unknown. */
export function evaluateItems(run: Evaluation, nodes: readonly Expression[], into: Value[] = []): Value[] | undefined {
  let isCounted = true;
  for (const node of nodes) {
    if (node.type !== 'Unary' || node.operator !== '*') {
      into.push(evaluate(run, node));
      continue;
    }
    const value = narrow(run, evaluate(run, node.operand));
    if (value instanceof List) for (const item of value.items) into.push(item);
    else if (value !== undefined) into.push(value);
    isCounted &&= !(value instanceof Hash) && (!isVague(value) || value instanceof VagueText);
  }
  return isCounted ? into : undefined;
}

export function evaluateArray(run: Evaluation, node: ArrayLiteral): Value {
  if (node.elements.length === 0) return EMPTY_LIST;
  const items = evaluateItems(run, node.elements);
  return items ? bounded(run, new List(items)) : run.unknown();
}

export function evaluateHash(run: Evaluation, node: HashLiteral): Value {
  if (node.entries.length === 0) return EMPTY_HASH;
  const entries = new Map<Value, Value>();
  let choiceKey: Value;
  for (const entry of node.entries) {
    const key = evaluate(run, entry.key);
    if (hasChoice(key)) choiceKey = key;
    entries.set(key, evaluate(run, entry.value));
  }
  if (choiceKey === undefined) return bounded(run, new Hash(entries));
  const withKey = (key: Value): Hash =>
    new Hash(new Map(Array.from(entries, ([old, value]) => [old === choiceKey ? key : old, value])));
  const options = expand(run, choiceKey).map(({ when, value }) => ({ when, value: withKey(value) }));
  return bounded(run, options.length === 1 ? options[0]!.value : new Choice(options));
}

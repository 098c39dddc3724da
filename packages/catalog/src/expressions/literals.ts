import type { ArrayLiteral, Expression, HashLiteral, Interpolation, Text as TextPart } from '@pplint/grammar';
import type { Frame } from '../body/frame.ts';
import { checkPrinted } from '../body/printed.ts';
import { bounded, concatenate, expand, hasChoice, narrow } from '../values/choices.ts';
import { Choice, EMPTY_HASH, EMPTY_LIST, Hash, isVague, List, Text, type Value } from '../values/value.ts';
import { evaluate } from './evaluate.ts';

function interpolate(frame: Frame, part: Interpolation): Value {
  const value = evaluate(frame, part.expression);
  checkPrinted(frame, value, part);
  return value;
}

export function evaluateString(frame: Frame, parts: readonly (TextPart | Interpolation)[]): Value {
  return concatenate(
    frame,
    parts.map((part) => (part.type === 'Text' ? part.value : interpolate(frame, part))),
    parts.map((part) =>
      part.type !== 'Text' && part.expression.type === 'Variable' ? part.expression.name : undefined,
    ),
  );
}

/** With `*` spread. Undefined if that leaves their number unknown. */
export function evaluateItems(frame: Frame, nodes: readonly Expression[], into: Value[] = []): Value[] | undefined {
  let isCounted = true;
  for (const node of nodes) {
    if (node.type !== 'Unary' || node.operator !== '*') {
      into.push(evaluate(frame, node));
      continue;
    }
    const value = narrow(frame, evaluate(frame, node.operand));
    if (value instanceof List) for (const item of value.items) into.push(item);
    else if (value !== undefined) into.push(value);
    isCounted &&= !(value instanceof Hash) && (!isVague(value) || value instanceof Text);
  }
  return isCounted ? into : undefined;
}

export function evaluateArray(frame: Frame, node: ArrayLiteral): Value {
  if (node.elements.length === 0) return EMPTY_LIST;
  const items = evaluateItems(frame, node.elements);
  return items ? bounded(frame, new List(items)) : frame.unknown();
}

export function evaluateHash(frame: Frame, node: HashLiteral): Value {
  if (node.entries.length === 0) return EMPTY_HASH;
  const entries = new Map<Value, Value>();
  let choiceKey: Value;
  for (const entry of node.entries) {
    const key = evaluate(frame, entry.key);
    if (hasChoice(key)) choiceKey = key;
    entries.set(key, evaluate(frame, entry.value));
  }
  if (choiceKey === undefined) return bounded(frame, new Hash(entries));
  const withKey = (key: Value): Hash =>
    new Hash(new Map(Array.from(entries, ([old, value]) => [old === choiceKey ? key : old, value])));
  const options = expand(frame, choiceKey).map(({ when, value }) => ({ when, value: withKey(value) }));
  return bounded(frame, options.length === 1 ? options[0]!.value : new Choice(options));
}

// Ranges, and the methods of integers that count.
import { BUDGETS } from '../../budgets.ts';
import { List, numberOf, UNSURE, type Value } from '../../values/value.ts';
import { isInRange } from '../compare.ts';
import type { IntegerRange, Message } from '../objects.ts';
import { GiveUp, type Method, type Methods, type Run } from '../run.ts';

function counting(run: Run, first: number, last: number, step: number): List {
  const length = Math.max(Math.floor((last - first) / step) + 1, 0);
  if (length > BUDGETS.rubySteps) throw new GiveUp('rubySteps');
  run.spend(length >> 2);
  return new List(Array.from({ length }, (_, index) => first + index * step));
}

/** Undefined if it has no end. */
export const itemsOfRange = (run: Run, { first, last, excludesLast }: IntegerRange, step = 1): List | undefined =>
  first === undefined || last === undefined ? undefined : counting(run, first, last - Number(excludesLast), step);

function eachOf(run: Run, self: Value, items: List | undefined, message: Message): Value | typeof UNSURE {
  if (!items) return UNSURE;
  const result = run.send(message, items, 'each', [], message.block);
  return message.block ? self : result;
}

const counter =
  (
    bounds: (self: number, ...values: number[]) => readonly [first: number, last: number, step: number],
    count: number,
  ): Method<Value> =>
  (run, self, message) => {
    const numbers = [self, ...message.values];
    if (numbers.length !== count || !numbers.every((number) => typeof number === 'number')) return UNSURE;
    const [first, last, step] = bounds(self as number, ...numbers.slice(1));
    return eachOf(run, self, step === 0 ? undefined : counting(run, first, last, step), message);
  };

export const COUNTING: Methods<Value> = {
  times: counter((count) => [0, count - 1, 1], 1),
  upto: counter((first, last) => [first, last, 1], 2),
  downto: counter((first, last) => [first, last, -1], 2),
  step: counter((first, last, step) => [first, last, step], 3),
};

export const RANGE: Methods<IntegerRange> = {
  '=== include? cover? member?'(_, self, { values: [value] }) {
    const number = numberOf(value);
    return number === undefined ? (typeof value === 'object' ? UNSURE : false) : isInRange(self, number);
  },
  step(run, self, message) {
    const [step] = message.values;
    return eachOf(run, self, typeof step === 'number' && step > 0 ? itemsOfRange(run, self, step) : undefined, message);
  },
  'first min max': (run, self, message) => {
    const items = itemsOfRange(run, self);
    return items?.items.length ? run.send(message, items, message.name, message.given, message.block) : UNSURE;
  },
  size: (run, self) => itemsOfRange(run, self)?.items.length ?? UNSURE,
};

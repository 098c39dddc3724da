// The calls at which Ruby raises an error, going by the classes of the receiver and the arguments.
import { didYouMean } from '@pplint/analysis';
import type { Refusal } from '../model.ts';
import { describe, isNot, NUMBER } from '../values/sorts.ts';
import { MAY } from '../values/types.ts';
import { List, type Value } from '../values/value.ts';
import { classOf } from './compare.ts';
import { methodsOf } from './method-names.ts';
import { type Message, RubyObject, RubySymbol } from './objects.ts';
import type { Run } from './run.ts';

/** In Ruby's words. */
export const describeInRuby = (value: Value): string =>
  value === undefined ? 'nil' : value instanceof RubySymbol ? `the Symbol :${value.name}` : describe(value);

type Takes = readonly [methods: string, sorts: number, what: string];

const ARITHMETIC: Takes = ['+ - * / % ** < <= > >=', NUMBER, 'a number'];

/** What the first argument of some methods must be. */
const ARGUMENTS: Readonly<Record<string, readonly Takes[]>> = {
  String: [
    ['+ < <= > >= include? end_with? delete_prefix delete_suffix tr delete count prepend', MAY.string, 'a String'],
    ['start_with? sub gsub sub! gsub! match match? scan index', MAY.string | MAY.regex, 'a String or a regex'],
    ['<< concat', MAY.string | MAY.integer, 'a String'],
    ['* ljust rjust center', NUMBER, 'a number'],
    ['=~ !~', ~MAY.string, 'a regex'],
    ['split', MAY.string | MAY.regex | MAY.undef, 'a String or a regex'],
  ],
  Integer: [ARITHMETIC, ['[]', NUMBER, 'a number']],
  Float: [ARITHMETIC],
  Array: [
    ['+ - & | concat', MAY.array, 'an Array'],
    ['[] []= at fetch dig first last take drop', NUMBER, 'a number'],
    ['join', MAY.string | MAY.undef, 'a String'],
  ],
  Hash: [['merge merge! update', MAY.hash, 'a Hash']],
};

const TAKES = new Map(
  Object.entries(ARGUMENTS).map(([className, all]) => [
    className,
    new Map(all.flatMap((takes) => takes[0].split(' ').map((method) => [method, takes] as const))),
  ]),
);

/** Ruby converts nothing by itself. */
function helpWith(value: Value, sorts: number): string | undefined {
  if (value === undefined) return undefined;
  if (sorts === NUMBER) return isNot(value, MAY.string) ? undefined : 'convert it with `.to_i`';
  if (sorts === MAY.array) return 'wrap it in `Array(…)`';
  return sorts & MAY.string && isNot(value, MAY.array | MAY.hash | MAY.string) ? 'convert it with `.to_s`' : undefined;
}

function lacksMethod(self: Value, method: string, methods: ReadonlySet<string>): Refusal {
  const message = `Ruby has no method \`${method}\` for ${describeInRuby(self)}`;
  if (self === undefined) return { message, help: 'undef and a missing key are nil in Ruby: test for that first' };
  if (/^(?:each|map|collect|join|sort)/.test(method) && !isNot(self, MAY.string))
    return { message, help: 'wrap it in `Array(…)`, which takes one value or several' };
  const meant = didYouMean(method, methods);
  return { message, help: meant && `did you mean '${meant}'?` };
}

/** Undefined if Ruby may take the call. */
export function whyRaises(run: Run, self: Value, { name, values }: Message): Refusal | undefined {
  const className = classOf(self);
  const methods = className === undefined ? undefined : methodsOf(className);
  if (!methods) return undefined;
  if (!methods.has(name))
    return run.mayBePatched && !methodsOf(undefined)!.has(name) ? undefined : lacksMethod(self, name, methods);
  const [argument] = values;
  const [, sorts, what] = TAKES.get(className!)?.get(name) ?? [];
  // Without a second argument `gsub` is put off, and an empty array is joined with nothing.
  const isUnused = name.startsWith('gsub')
    ? values.length < 2
    : name === 'join' && !(self instanceof List && self.items.length > 0);
  if (sorts === undefined || values.length === 0 || isUnused) return undefined;
  const isWrong = argument instanceof RubyObject ? argument instanceof RubySymbol : isNot(argument, sorts);
  if (!isWrong)
    return (name === '/' || name === '%') && className === 'Integer' && argument === 0
      ? { message: 'Ruby cannot divide by 0' }
      : undefined;
  const message = `Ruby's \`${name}\` on ${describeInRuby(self)} needs ${what}, not ${describeInRuby(argument)}`;
  return {
    message,
    help:
      helpWith(argument, sorts) ??
      (className === 'String' && /^[<>]/.test(name) ? 'convert the String with `.to_i`' : undefined),
  };
}

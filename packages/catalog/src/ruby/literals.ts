import { types } from '@pplint/analysis';
import type { RubyNode } from '@pplint/project/ruby';
import { bounded, concatenate, expand, branches, hasChoice } from '../values/choices.ts';
import { applyPure, forEachOption } from '../values/derive.ts';
import { isNot } from '../values/sorts.ts';
import { MAY } from '../values/types.ts';
import { Hash, isVague, List, Regex, Text, type Value } from '../values/value.ts';
import { current, settled } from './mutation.ts';
import type { RubySymbol } from './objects.ts';
import { IntegerRange } from './objects.ts';
import { textOf } from './print.ts';
import type { Run } from './run.ts';

export function evaluateInteger(run: Run, { location }: RubyNode<'Integer'>): Value {
  // Prism's own value is wrong from 2^31 on.
  const [, sign, digits] = /^([-+]?)(.*)$/.exec(location.slice().replaceAll('_', ''))!;
  const number = Number(digits!.replace(/^0(?=\d)/, '0o').replace(/^0d/i, ''));
  return Number.isSafeInteger(number) ? (sign === '-' ? 0 - number : number) : run.unknown(types.integer());
}

export const evaluateString = (run: Run, { unescaped }: RubyNode<'String'>): Value =>
  unescaped.validEncoding && unescaped.encoding === 'utf-8' ? unescaped.value : run.unknown(types.string());

export const interpolate = (run: Run, parts: readonly RubyNode[]): Value =>
  concatenate(
    run.frame,
    parts.map((part) => textOf(run, run.evaluate(part))),
  );

export function evaluateRegex(run: Run, node: RubyNode<'RegularExpression' | 'InterpolatedRegularExpression'>): Value {
  const source = 'parts' in node ? interpolate(run, node.parts) : node.unescaped.value;
  const flags = `${node.isIgnoreCase() ? 'i' : ''}${node.isMultiLine() ? 'm' : ''}${node.isExtended() ? 'x' : ''}`;
  return applyPure(run.frame, `Ruby regex${flags}`, (text) => new Regex(`${flags && `(?${flags})`}${text as string}`), [
    source,
  ]);
}

/** With `*` spread. Undefined if that leaves their number unknown. */
export function evaluateItems(run: Run, nodes: readonly RubyNode[]): Value[] | undefined {
  const items: Value[] = [];
  let isCounted = true;
  for (const node of nodes) {
    const given = run.evaluate(node.type === 'Splat' ? node.expression : node);
    const value = node.type === 'Splat' ? current(run, given) : undefined;
    if (value instanceof List) for (const item of value.items) items.push(item);
    else if (node.type !== 'Splat' || value !== undefined) items.push(given);
    isCounted &&= value instanceof List || value instanceof Text || (!isVague(value) && isNot(value, MAY.hash));
  }
  return isCounted ? items : undefined;
}

export function evaluateArray(run: Run, { elements }: RubyNode<'Array'>): Value {
  const items = evaluateItems(run, elements);
  return items ? bounded(run.frame, new List(items)) : run.unknown(types.arrayOf());
}

export function evaluateHash(run: Run, { elements }: RubyNode<'Hash' | 'KeywordHash'>): Value {
  const [keys, values]: [Value[], Value[]] = [[], []];
  let isCounted = true;
  for (const element of elements as readonly RubyNode<'Assoc' | 'AssocSplat'>[]) {
    if (element.type === 'Assoc') keys.push(settled(run, run.evaluate(element.key)));
    values.push(run.evaluate(element.value));
    isCounted &&= element.type === 'Assoc';
  }
  const withKeys = (row: Value): Value =>
    row instanceof List && isCounted
      ? new Hash(new Map(row.items.map((key, index) => [key, values[index]])))
      : run.unknown(types.hashOf());
  const row = new List(keys);
  return hasChoice(row) ? branches(run.frame, expand(run.frame, row), withKeys) : withKeys(row);
}

export function evaluateRange(run: Run, node: RubyNode<'Range'>): Value {
  const isEnd = (end: Value): end is number | undefined => end === undefined || typeof end === 'number';
  return forEachOption(run.frame, [run.evaluate(node.left), run.evaluate(node.right)], ([first, last]) =>
    isEnd(first) && isEnd(last) ? new IntegerRange(first, last, node.isExcludeEnd()) : run.unknown(),
  );
}

export function evaluateSymbol(run: Run, node: RubyNode<'Symbol' | 'InterpolatedSymbol'>): RubySymbol | Value {
  const name = 'parts' in node ? interpolate(run, node.parts) : node.unescaped.value;
  return typeof name === 'string' ? run.symbol(name) : run.unknown();
}

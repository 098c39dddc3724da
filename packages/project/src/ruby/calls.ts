import { flatMap } from '@pplint/base/collections';
import { isGroup, isOperator, type RubyGroup, type RubyItem, type RubyStatement } from './outline.ts';

export interface RubyCall {
  readonly name: RubyItem;
  /** The arguments, less the `key => value` and `key: value` pairs. */
  readonly positional: readonly RubyStatement[];
  readonly options: ReadonlyMap<string, RubyStatement>;
  readonly block: RubyGroup | undefined;
  /** What follows the arguments, such as `if x`. */
  readonly rest: RubyStatement;
}

const isModifier = (item: RubyItem): boolean => item.kind === 'name' && /^(?:if|unless|rescue)$/.test(item.value);

/** The text of a lone string, symbol, number, `true` or `false`. */
export function literalOf(expression: RubyStatement | undefined): string | undefined {
  const [item, ...rest] = expression ?? [];
  if (item?.kind === 'string' && rest.length > 0) {
    const pieces = rest.filter((piece) => !isOperator(piece, '+'));
    if (pieces.every(({ kind }) => kind === 'string')) return item.value + pieces.map(({ value }) => value).join('');
  }
  if (isOperator(item, '-') && rest.length === 1 && rest[0]!.kind === 'number') return `-${rest[0]!.value}`;
  if (!item || (rest.length > 0 && !(rest.length === 2 && /^(?:freeze|to_sym)$/.test(rest[1]!.value))))
    return undefined;
  const isLiteral =
    item.kind === 'name' ? /^(?:true|false)$/.test(item.value) : /^(?:string|symbol|number)$/.test(item.kind);
  return isLiteral ? item.value : undefined;
}

/** Splits at commas. */
export function elementsOf(items: RubyStatement): RubyStatement[] {
  const elements: RubyItem[][] = [[]];
  for (const item of items) {
    if (isOperator(item, ',')) elements.push([]);
    else elements.at(-1)!.push(item);
  }
  return elements.filter((element) => element.length > 0);
}

/** Sorts the arguments of a call, or the entries of a hash, into pairs with a literal key and the rest. */
function argumentsOf(items: RubyStatement): Pick<RubyCall, 'positional' | 'options'> {
  const positional: RubyStatement[] = [];
  const options = new Map<string, RubyStatement>();
  for (const element of elementsOf(items)) {
    const key = isOperator(element[1], '=>') ? literalOf(element.slice(0, 1)) : undefined;
    if (element[0]!.kind === 'label') options.set(element[0]!.value, element.slice(1));
    else if (key !== undefined) options.set(key, element.slice(2));
    else positional.push(element);
  }
  return { positional, options };
}

/** Undefined for anything but a hash literal. */
export function hashOf(expression: RubyStatement | undefined): Pick<RubyCall, 'positional' | 'options'> | undefined {
  const [group, next] = expression ?? [];
  const isHash = isGroup(group, '{') && (!next || expression![2]?.value === 'freeze');
  return isHash ? argumentsOf(group.statements.flat()) : undefined;
}

/** Reads the item at `index` as the name of a method that is being called. */
export function callAt(statement: RubyStatement, index: number): RubyCall {
  const name = statement[index]!;
  const first = statement[index + 1];
  const parenthesized = isGroup(first, '(');
  let end = index + (parenthesized ? 2 : 1);
  if (!parenthesized && !isGroup(first, '{')) {
    while (end < statement.length && !isGroup(statement[end], 'do') && !isModifier(statement[end]!)) end++;
  }
  const after = statement[end];
  const block = isGroup(after, 'do', '{') ? after : undefined;
  const items = parenthesized ? flatMap(first.statements, (items) => items) : statement.slice(index + 1, end);
  return { name, ...argumentsOf(items), block, rest: statement.slice(block ? end + 1 : end) };
}

/** Every call of these methods, at any depth, whatever the receiver. `around` holds the groups that enclose it. */
export function findCalls(
  statements: readonly RubyStatement[],
  names: RegExp,
  around: readonly RubyGroup[] = [],
  found: (RubyCall & { readonly around: readonly RubyGroup[] })[] = [],
): typeof found {
  for (const statement of statements) {
    let called = false;
    for (let index = 0; index < statement.length; index++) {
      const item = statement[index]!;
      if (item.kind === 'group') findCalls(item.statements, names, [...around, item], found);
      else if (!called && item.kind === 'name' && names.test(item.value)) {
        called = true;
        found.push(Object.assign(callAt(statement, index), { around }));
      }
    }
  }
  return found;
}

import type { Range } from '@pplint/grammar';
import { type RubyProblem, type RubyToken, tokenizeRuby } from './lexer.ts';

/** What lies between brackets, or between a keyword and its `end`. `value` is the opener. */
export interface RubyGroup extends Range {
  readonly kind: 'group';
  readonly value: string;
  readonly statements: RubyItem[][];
  end: number;
}

export type RubyItem = RubyToken | RubyGroup;
export type RubyStatement = readonly RubyItem[];

export interface RubyOutline {
  readonly statements: readonly RubyStatement[];
  readonly tokens: readonly RubyToken[];
  /** The first thing that does not pair up. With it, the outline is a guess. */
  readonly problem: RubyProblem | undefined;
}

const MAX_DEPTH = 200;
const BRACKETS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };
const ALWAYS_OPENS = new Set(['do', 'def', 'class', 'module', 'begin', 'case', 'for']);
const OPENS_OR_MODIFIES = new Set(['if', 'unless', 'while', 'until']);

export const isOperator = (item: RubyItem | undefined, value: string): boolean =>
  item?.kind === 'operator' && item.value === value;

export const isGroup = (item: RubyItem | undefined, ...openers: string[]): item is RubyGroup =>
  item?.kind === 'group' && openers.includes(item.value);

function opens(token: RubyToken, last: RubyItem | undefined, group: RubyGroup): boolean {
  if (token.kind === 'operator') return token.value in BRACKETS;
  if (token.kind !== 'name') return false;
  if (token.value === 'do' && /^(?:while|until|for)$/.test(group.value) && group.statements.length === 1) return false;
  if (ALWAYS_OPENS.has(token.value)) return true;
  return OPENS_OR_MODIFIES.has(token.value) && (!last || last.kind === 'operator' || last.kind === 'label');
}

function continuesLine(last: RubyItem | undefined, next: RubyToken | undefined): boolean {
  if (isOperator(next, '.') || isOperator(next, '&.')) return true;
  return last?.kind === 'label' || (last?.kind === 'operator' && last.value !== '|');
}

/** Splits Ruby into statements and nested groups, without giving them a meaning. */
export function outlineRuby(text: string): RubyOutline {
  const lexed = tokenizeRuby(text);
  const { tokens } = lexed;
  let { problem } = lexed;
  const root: RubyGroup = { kind: 'group', value: '', statements: [[]], start: 0, end: text.length };
  const open = [root];
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index]!;
    const group = open[open.length - 1]!;
    const statement = group.statements[group.statements.length - 1]!;
    const last = statement.length > 0 ? statement[statement.length - 1] : undefined;
    const isMethodName = token.kind === 'name' && (isOperator(last, '.') || isOperator(last, '&.'));
    const closes =
      token.kind === 'name' ? token.value === 'end' : token.kind === 'operator' && ')]}'.includes(token.value);
    if (token.kind === 'newline') {
      if (last && !continuesLine(last, tokens[index + 1])) group.statements.push([]);
    } else if (closes && !isMethodName) {
      if (group === root || (BRACKETS[group.value] ?? 'end') !== token.value) {
        problem ??= { start: token.start, end: token.end, message: `this ${token.value} closes nothing` };
      }
      if (group === root) continue;
      if (!last) group.statements.pop();
      open.pop()!.end = token.end;
    } else if (!isMethodName && opens(token, last, group) && open.length < MAX_DEPTH) {
      const inner: RubyGroup = {
        kind: 'group',
        value: token.value,
        statements: [[]],
        start: token.start,
        end: text.length,
      };
      statement.push(inner);
      open.push(inner);
    } else {
      statement.push(token);
      // A block's parameters are a statement of their own, also on one line with its body.
      if (isOperator(token, '|') && last && isOperator(statement[0], '|')) group.statements.push([]);
    }
  }
  const unclosed = open.at(-1)!;
  if (unclosed !== root) {
    const { start, value } = unclosed;
    problem ??= { start, end: start + value.length, message: `this ${value} is never closed` };
  }
  for (const { statements } of open) if (statements.at(-1)!.length === 0) statements.pop();
  return { statements: root.statements, tokens, problem };
}

import type { Entity } from '@pplint/analysis';
import type { Token } from '@pplint/grammar';
import { type Bracket, bracketsAt, callOf, closes, definesName, opens } from '../brackets.ts';

/** What the grammar expects at the cursor. */
export type Position =
  | { readonly kind: 'statement' | 'expression' | 'method' | 'dataType' | 'definitionName' | 'nothing' }
  | {
      readonly kind: 'name';
      readonly of: 'class' | 'template' | 'file' | 'hieraKey' | 'plan' | 'task' | 'boltFile';
      readonly suffix?: string;
    }
  | { readonly kind: 'title'; readonly owner: Entity }
  | { readonly kind: 'attribute'; readonly owner: Entity; readonly alreadySet: ReadonlySet<string> }
  | { readonly kind: 'value'; readonly owner: Entity; readonly attribute: string };

const CLASS: Position = { kind: 'name', of: 'class' };
export const CLASS_FUNCTIONS = new Set(['include', 'contain', 'require']);
const FIRST_ARGUMENTS = new Map<string, Position>([
  ['epp', { kind: 'name', of: 'template', suffix: '.epp' }],
  ['template', { kind: 'name', of: 'template' }],
  ['find_template', { kind: 'name', of: 'template' }],
  ['run_plan', { kind: 'name', of: 'plan' }],
  ['run_task', { kind: 'name', of: 'task' }],
  ['run_task_with', { kind: 'name', of: 'task' }],
  ['run_script', { kind: 'name', of: 'boltFile' }],
  ['upload_file', { kind: 'name', of: 'boltFile' }],
  ...['file', 'find_file', 'binary_file'].map((name): [string, Position] => [name, { kind: 'name', of: 'file' }]),
  ...['lookup', 'hiera', 'hiera_array', 'hiera_hash'].map((name): [string, Position] => [
    name,
    { kind: 'name', of: 'hieraKey' },
  ]),
]);
/** The functions that take parameters as a hash: what their first argument names, and the first that can be the hash. */
const TAKES_PARAMETERS = new Map<string, readonly [kind: Entity['kind'], from: number]>([
  ['epp', ['template', 1]],
  ['run_plan', ['plan', 1]],
  ['run_task', ['task', 2]],
]);
/** After these, `name {` or `Name {` opens a block and not a resource. */
const BEFORE_BLOCK = new Set(['keyword', '==', '!=', '=~', '!~', '!', '.', '>>', '<', '>', '<=', '>=', ',']);
/** After these an expression is complete, so a statement may follow. */
// prettier-ignore
const ENDS_EXPRESSION = new Set([
  '}', ']', ')', ';', '|>', '|>>', 'name', 'word', 'typeName', 'variable', 'number', 'string', 'regex', 'heredoc', 'eppText',
]);
const BEFORE_RESOURCE = new Set(['->', '~>', '<-', '<~', '@', '@@']);

const nameIn = (token: Token | undefined): string => (token?.text ?? '').replace(/^['"]?(?:::)?|['"]$/g, '');

const endsExpression = ({ kind, text }: Token): boolean =>
  ENDS_EXPRESSION.has(kind) || /^(?:true|false|undef)$/.test(text);

/** `offset` is where the word or string at the cursor starts, on the line that starts at `lineStart`. */
export function positionAt(tokens: readonly Token[], offset: number, lineStart: number): Position {
  const [bracket, outer, outermost] = bracketsAt(tokens, offset);
  const inside = bracket.inside.map((index) => tokens[index]!);
  const previous = inside.at(-1);
  if (previous?.kind === '.') return { kind: 'method' };
  if (previous?.text === 'inherits') return CLASS;

  const opener = tokens[bracket.open]?.kind;
  const before = tokens[bracket.open - 1];
  if (opener === '(') {
    // The hash that ends a call needs no braces.
    const taker = previous?.kind === ',' || previous?.kind === '=>' ? takerIn(tokens, bracket) : undefined;
    return taker ? inAttributes(tokens, bracket, [taker, false], offset) : inParentheses(tokens, bracket, previous);
  }
  if (opener === '[' && before?.kind === 'typeName') return inTypeBrackets(nameIn(before).toLowerCase());
  if (opener === '[') {
    const around = positionAt(tokens, tokens[bracket.open]!.start, lineStart);
    return around.kind === 'name' || around.kind === 'value' || around.kind === 'title'
      ? around
      : { kind: 'expression' };
  }
  if (opener === '<|' || opener === '<<|') return { kind: 'expression' };
  const owner = outer && (ownerOf(tokens, bracket, outer) ?? (outermost && taskOfBlock(tokens, outer, outermost)));
  return owner ? inAttributes(tokens, bracket, owner, offset) : inBlock(inside, (previous?.end ?? 0) > lineStart);
}

function inParentheses(tokens: readonly Token[], bracket: Bracket, previous: Token | undefined): Position {
  if (definesName(tokens[bracket.open - 2])) {
    if (!previous || previous.kind === ',') return { kind: 'dataType' };
    return { kind: endsExpression(previous) ? 'nothing' : 'expression' };
  }
  const call = !previous || previous.kind === ',' ? callOf(tokens, bracket) : undefined;
  if (call && CLASS_FUNCTIONS.has(call.name)) return CLASS;
  const isName = call && (call.argument === 0 || call.name === 'template' || call.name === 'file');
  return (isName && FIRST_ARGUMENTS.get(call.name)) || { kind: 'expression' };
}

function inTypeBrackets(name: string): Position {
  return name === 'class' ? CLASS : { kind: 'title', owner: { kind: 'resourceType', name } };
}

function inBlock(inside: readonly Token[], followsOnSameLine: boolean): Position {
  const previous = inside.at(-1);
  if (!previous || previous.kind === 'eppTag') return { kind: previous?.text === '<%=' ? 'expression' : 'statement' };
  if (followsOnSameLine && definesName(previous)) return { kind: 'definitionName' };

  let first = inside.length - 1;
  while (inside[first]?.kind === ',') first -= 2;
  if (CLASS_FUNCTIONS.has(inside[first]?.text ?? '') && inside[first - 1]?.kind !== '.') return CLASS;

  if (previous.kind === '|' || previous.kind === '>>') return { kind: 'dataType' };
  if (BEFORE_RESOURCE.has(previous.kind)) return { kind: 'statement' };
  if (!endsExpression(previous)) return { kind: 'expression' };
  return { kind: followsOnSameLine && previous.kind !== '}' && previous.kind !== ';' ? 'expression' : 'statement' };
}

/** Whose attributes some braces hold, and whether titles come first. */
type Owner = [Entity, hasTitles: boolean];

function takerIn(tokens: readonly Token[], parentheses: Bracket): Entity | undefined {
  const call = callOf(tokens, parentheses);
  const [kind, from = 0] = TAKES_PARAMETERS.get(call?.name ?? '') ?? [];
  return kind && call!.argument >= from ? { kind, name: nameIn(tokens[parentheses.open + 1]) } : undefined;
}

/** A hash that stands alone in the block of `run_task_with()` holds the task's parameters. */
function taskOfBlock(tokens: readonly Token[], block: Bracket, around: Bracket): Owner | undefined {
  const previous = tokens[block.inside.at(-2) ?? -1];
  const open = around.inside.findLast((index) => index < block.open && opens(tokens[index]!)) ?? 0;
  const isBranch = block.inside.some((index) => /^(?:if|unless|case)$/.test(tokens[index]!.text));
  const isResult = tokens[open - 1]?.text === 'run_task_with' && !isBranch && (!previous || endsExpression(previous));
  return isResult ? [{ kind: 'task', name: nameIn(tokens[open + 1]) }, false] : undefined;
}

function ownerOf(tokens: readonly Token[], bracket: Bracket, outer: Bracket): Owner | undefined {
  const lead = outer.inside
    .slice(-5, -1)
    .map((index) => tokens[index]!)
    .reverse();
  const typeAt = (index: number): Entity | undefined => {
    const before = lead[index + 1];
    const isBlock = before && (definesName(before) || (BEFORE_BLOCK.has(before.kind) && !endsExpression(before)));
    return isBlock ? undefined : { kind: 'resourceType', name: nameIn(lead[index]).toLowerCase() };
  };
  const [last] = lead;
  if (last?.text === 'class') return [{ kind: 'class', name: '' }, true];
  if (last?.kind === 'name' || last?.kind === 'typeName') {
    const owner = typeAt(0);
    return owner && [owner, last.kind === 'name'];
  }
  if (last && last.kind !== ')' && closes(last) && lead[2]?.kind === 'typeName') {
    const owner = typeAt(2);
    if (owner?.name === 'class')
      return [{ kind: 'class', name: nameIn(tokens[bracket.open - 2]).toLowerCase() }, false];
    return owner && [owner, false];
  }
  const taker = takerIn(tokens, outer);
  return taker && [taker, false];
}

function inAttributes(tokens: readonly Token[], bracket: Bracket, [type, hasTitles]: Owner, offset: number): Position {
  const all = bracket.inside.map((index) => tokens[index]!);
  const body = all.slice(all.findLastIndex(({ kind }) => kind === ';') + 1);
  if (hasTitles && !body.some(({ kind }) => kind === ':'))
    return type.kind === 'class' ? CLASS : { kind: 'expression' };

  const owner = type.kind === 'class' && hasTitles ? { ...type, name: nameIn(body[0]).toLowerCase() } : type;
  const previous = body.at(-1);
  if (previous?.kind === '=>' || previous?.kind === '+>')
    return { kind: 'value', owner, attribute: nameIn(body.at(-2)) };
  if (previous && previous.kind !== ',' && previous.kind !== ':') return { kind: 'expression' };

  const whole = [...body, ...restOfBody(tokens, (bracket.inside.at(-1) ?? bracket.open) + 1)];
  const keys = whole.filter(({ start }, index) => start !== offset && whole[index + 1]?.kind === '=>');
  return { kind: 'attribute', owner, alreadySet: new Set(keys.map(nameIn)) };
}

function restOfBody(tokens: readonly Token[], from: number): Token[] {
  const rest: Token[] = [];
  let depth = 0;
  for (const token of tokens.slice(from)) {
    if (depth === 0 && (closes(token) || token.kind === ';' || token.kind === ':')) break;
    if (depth === 0) rest.push(token);
    depth += Number(opens(token)) - Number(closes(token));
  }
  return rest;
}

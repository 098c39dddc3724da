import type { Range } from '@pplint/grammar';
import type { DataNode } from '../yaml/model.ts';
import { stringOf } from '../yaml/nodes.ts';
import type { HieraInterpolation, HieraTemplate, HieraVariable, WrittenInterpolation } from './model.ts';

const EMPTY = /^(?:::|""|''|"::"|'::'|)$/;
const METHOD = /^(\w+)\((?:"([^"]+)"|'([^']+)')\)$/;
const PLAUSIBLE_NAME = /^(?:[a-z\d_][\w:-]*|\w*::[\w:-]+)$/;
const SEGMENT = /\s*"[^"]+"\s*|\s*'[^']+'\s*|[^'".]+/g;

/** Splits `a."b.c".0` into its three parts. Undefined if Hiera calls it a syntax error. */
export function segmentsOf(key: string): (string | number)[] | undefined {
  if (!/['".]/.test(key)) return [key];
  const segments = key.match(SEGMENT) ?? [];
  if (segments.join('.') !== key) return undefined;
  return segments.map((untrimmed) => {
    const segment = untrimmed.trim();
    return /^[+-]?\d+$/.test(segment) ? Number(segment) : segment.replace(/^["']|["']$/g, '');
  });
}

export const splitKey = (key: string): string[] | undefined => segmentsOf(key)?.map(String);

export function variableOf(expression: string): HieraVariable | undefined {
  const [root, ...segments] = segmentsOf(expression) ?? [];
  if (root === undefined) return undefined;
  const name = String(root);
  const topScope = name.startsWith('::');
  const keys = segments.map(String);
  return { name: topScope ? name.slice(2) : name, keys, segments, topScope, isPlausible: PLAUSIBLE_NAME.test(name) };
}

function interpret(expression: string, start: number, end: number, isWhole: boolean): string | HieraInterpolation {
  const invalid = (message: string, fails: boolean): HieraInterpolation => ({
    kind: 'invalid',
    message,
    fails,
    start,
    end,
  });
  if (EMPTY.test(expression)) return '';
  const call = METHOD.exec(expression);
  const method = call?.[1] ?? 'scope';
  const argument = call?.[2] ?? call?.[3] ?? expression;
  if (method === 'literal') return argument;
  if (method === 'alias' && !isWhole) return invalid('alias() must be the whole string', true);
  if (method === 'alias' || method === 'lookup' || method === 'hiera') {
    const root = splitKey(argument)?.[0] ?? argument;
    return { kind: method === 'alias' ? method : 'lookup', key: argument, root, start, end };
  }
  if (method !== 'scope') return invalid(`Hiera has no interpolation function ${method}()`, true);
  const variable = variableOf(argument);
  const attempt = /^(lookup|hiera|alias|literal|scope)\s*\(/.exec(argument);
  if (attempt) return invalid(`${attempt[1]}() takes one quoted argument, with no spaces around it`, !variable);
  if (!variable)
    return invalid(
      `%{${expression}} is not a variable: keys are joined with single dots, as in %{facts.os.family}`,
      true,
    );
  if (variable.name.startsWith('$')) return invalid('a variable in Hiera is written without $', false);
  if (variable.name.includes('['))
    return invalid('Hiera digs with dots, as in %{facts.os.family}, and not with [ ]', false);
  return { kind: 'variable', variable, start, end };
}

/** Each `%{…}`, with what it holds. One that is never closed is text. */
function expressionsIn(text: string): (Range & { readonly expression: string })[] {
  const found = [];
  for (let start = text.indexOf('%{'); start !== -1;) {
    const end = text.indexOf('}', start) + 1;
    if (end === 0) break;
    found.push({ start, end, expression: text.slice(start + 2, end - 1).trim() });
    start = text.indexOf('%{', end);
  }
  return found;
}

/** Even `literal()` and `scope()`, of which `parseInterpolation` leaves no trace. */
export const callsFunction = (text: string): boolean =>
  expressionsIn(text).some(({ expression }) => METHOD.test(expression));

/** What is written before, between and after the `%{…}`, so one more than there are of those. */
export function textsAround(text: string): string[] {
  const expressions = expressionsIn(text);
  return [0, ...expressions.map(({ end }) => end)].map((from, index) => text.slice(from, expressions[index]?.start));
}

/** Splits a string of Hiera's at each `%{…}`. */
export function parseInterpolation(text: string): HieraTemplate {
  const parts: (string | HieraInterpolation)[] = [];
  const add = (part: string | HieraInterpolation): void => {
    if (typeof part === 'string' && typeof parts.at(-1) === 'string') parts.push((parts.pop() as string) + part);
    else if (part !== '') parts.push(part);
  };
  let at = 0;
  for (const { start, end, expression } of expressionsIn(text)) {
    add(text.slice(at, start));
    add(interpret(expression, start, end, end - start === text.length));
    at = end;
  }
  add(text.slice(at));
  return parts;
}

/** `source` is the text of the string's file. */
function interpolationsOf(source: string, node: DataNode): WrittenInterpolation[] {
  const value = stringOf(node);
  if (!value?.includes('%{')) return [];
  const { start, end } = node;
  const own = source.slice(start, end);
  let from = 0;
  const place = (part: HieraInterpolation | undefined, written: string): WrittenInterpolation => {
    const spellings = [written, written.replaceAll("'", "''"), written.replaceAll('"', '\\"')];
    const spelling = spellings.find((it) => own.includes(it, from));
    if (spelling === undefined) return { part, written, at: { start, end }, node };
    from = own.indexOf(spelling, from) + spelling.length;
    return { part, written, at: { start: start + from - spelling.length, end: start + from }, node };
  };
  const closed = parseInterpolation(value).flatMap((part) =>
    typeof part === 'string' ? [] : place(part, value.slice(part.start, part.end)),
  );
  const tail = value.slice(value.lastIndexOf('%{'));
  return tail.includes('}') ? closed : [...closed, place(undefined, tail)];
}

/** Each one once, though aliases make a document a graph. */
export function interpolationsIn(source: string, root: DataNode | undefined): WrittenInterpolation[] {
  const nodes = new Set(root ? [root] : []);
  for (const node of nodes) {
    if (node.kind === 'list') for (const item of node.items) nodes.add(item);
    if (node.kind === 'map') for (const { key, value } of node.entries.values()) nodes.add(key).add(value);
  }
  return [...nodes].flatMap((node) => interpolationsOf(source, node)).sort((a, b) => a.at.start - b.at.start);
}

/** As in `facts.os.family`. */
export const dotted = ({ name, keys }: HieraVariable): string => [name, ...keys].join('.');

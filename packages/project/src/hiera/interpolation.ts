import type { HieraInterpolation, HieraTemplate, HieraVariable } from './model.ts';

const EMPTY = /^(?:::|""|''|"::"|'::'|)$/;
const METHOD = /^(\w+)\((?:"([^"]+)"|'([^']+)')\)$/;
const SEGMENT = /\s*"[^"]+"\s*|\s*'[^']+'\s*|[^'".]+/g;

/** Splits `a."b.c".0` into its three parts. Undefined if Hiera calls it a syntax error. */
export function splitKey(key: string): string[] | undefined {
  const segments = key.match(SEGMENT) ?? [];
  if (segments.join('.') !== key) return undefined;
  return segments.map((segment) => segment.trim().replace(/^["']|["']$/g, ''));
}

export function variableOf(expression: string): HieraVariable | undefined {
  const [name, ...keys] = splitKey(expression) ?? [];
  if (name === undefined) return undefined;
  const topScope = name.startsWith('::');
  return { name: topScope ? name.slice(2) : name, keys, topScope };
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
  if (method === 'alias') return { kind: 'alias', key: argument, start, end };
  if (method === 'lookup' || method === 'hiera') return { kind: 'lookup', key: argument, start, end };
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

/** Splits a string of Hiera's at each `%{…}`. */
export function parseInterpolation(text: string): HieraTemplate {
  const parts: (string | HieraInterpolation)[] = [];
  const add = (part: string | HieraInterpolation): void => {
    if (typeof part === 'string' && typeof parts.at(-1) === 'string') parts.push((parts.pop() as string) + part);
    else if (part !== '') parts.push(part);
  };
  let at = 0;
  for (let start = text.indexOf('%{'); start !== -1; start = text.indexOf('%{', at)) {
    const end = text.indexOf('}', start) + 1;
    if (end === 0) break;
    add(text.slice(at, start));
    add(interpret(text.slice(start + 2, end - 1).trim(), start, end, end - start === text.length));
    at = end;
  }
  add(text.slice(at));
  return parts;
}

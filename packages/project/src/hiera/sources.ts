import { escapeRegex } from '@pplint/grammar/common';
import picomatch from 'picomatch';
import type { Files } from '../files.ts';
import { globMatcher, starsIn } from '../time-limit.ts';
import { fixedDirectoryOf } from './config.ts';
import type { HieraBinding, HieraConfig, HieraPath, HieraScope, HieraSource, HieraVariable } from './model.ts';

/** These never hold a `/`, so they cannot reach into a subdirectory. */
const FLAT =
  /^(?:trusted\.(?:certname|hostname|domain)|(?:facts\.)?(?:os\w*|operatingsystem\w*|networking|kernel\w*|fqdn|hostname|domain|clientcert|virtual))\b/;
const HOLE = /pplinthole(\d+)x(\\?\/)?/g;

const dotted = ({ name, keys }: HieraVariable): string => [name, ...keys].join('.');

interface Matcher {
  /** The variables of each hole in the path: several where they follow each other. */
  readonly holes: readonly (readonly HieraVariable[])[];
  readonly match: (path: string, lazily?: boolean) => (string | undefined)[] | undefined;
}

/** Matches file paths against the template, with a hole for each variable that `valueOf` does not know. */
function matcherOf(via: HieraPath, valueOf: (variable: HieraVariable) => string | undefined): Matcher {
  const holes: HieraVariable[][] = [];
  let text = '';
  for (const part of via.template) {
    const variable = typeof part !== 'string' && part.kind === 'variable' ? part.variable : undefined;
    const value = typeof part === 'string' ? part : variable ? valueOf(variable) : '';
    if (value !== undefined) text += value;
    else if (text.endsWith(`pplinthole${holes.length - 1}x`)) holes.at(-1)!.push(variable!);
    else text += `pplinthole${holes.push([variable!]) - 1}x`;
  }
  text = text.replace(/(?<=.)\/{2,}/g, '/');
  if (holes.length === 0 && via.kind !== 'glob') return { holes, match: (path) => (path === text ? [] : undefined) };
  const source =
    via.kind === 'glob'
      ? picomatch.makeRe(text.replace(/[()]/g, '\\$&'), {
          noextglob: true,
          nonegate: true,
          dot: true,
          fastpaths: false,
        }).source
      : `^${escapeRegex(text)}$`;
  const [greedy, lazy] = ['', '?'].map((mode) => {
    const filled = source.replace(HOLE, (_, index: string, slash: string | undefined, at: number) => {
      const hole = `(?<v${index}>${holes[Number(index)]!.every((each) => FLAT.test(dotted(each))) ? '[^/]' : '.'}*${mode})`;
      // A variable that is not set leaves `a//b`, which is `a/b`.
      return slash && source[at - 1] === '/' ? `(?:${hole}/)?` : hole + (slash ?? '');
    });
    return globMatcher(new RegExp(filled), holes.length + starsIn(text));
  });
  return {
    holes,
    match(path, lazily) {
      const match = (lazily ? lazy : greedy)!(path);
      return match ? holes.map((_, index) => match.groups![`v${index}`]) : undefined;
    },
  };
}

function bindingsOf({ holes, match }: Matcher, path: string): Pick<HieraSource, 'bindings' | 'exact'> | undefined {
  const values = match(path);
  if (!values) return undefined;
  const others = match(path, true) ?? [];
  const bindings = new Map<string, HieraBinding>();
  let exact = true;
  for (const [index, [variable, second]] of holes.entries()) {
    const value = values[index] ?? '';
    if (second || values[index] !== others[index]) exact = false;
    else if ((bindings.get(dotted(variable!))?.value ?? value) !== value) return undefined;
    else bindings.set(dotted(variable!), { variable: variable!, value });
  }
  return { bindings: [...bindings.values()], exact };
}

const textOf = ({ template }: HieraPath): string =>
  template.map((part) => (typeof part === 'string' ? part : '%{}')).join('');

/** Every file that the configuration can reach, in the order of the search. */
export function sourcesOf(files: Files, config: HieraConfig, home: string): HieraSource[] {
  const found: { source: HieraSource; fixedLength: number }[] = [];
  const mostFixed = new Map<string, number>();
  for (const level of config.levels) {
    for (const via of level.isReadable ? level.paths : []) {
      const text = textOf(via);
      const isFixed = via.kind !== 'glob' && !text.includes('%{');
      const directory = fixedDirectoryOf(text, via.kind === 'glob');
      // An absolute path with an early variable could otherwise walk the whole disk.
      const candidates = isFixed
        ? [text].filter((path) => files.inputs.kind(path) === 'file')
        : directory.length >= home.length
          ? files.below(directory)
          : [];
      const matcher = matcherOf(via, () => undefined);
      for (const path of candidates) {
        const match = bindingsOf(matcher, path);
        if (!match) continue;
        const fixedLength = isFixed ? Infinity : directory.length;
        const selection = via.mapped ? { bindings: [], exact: false } : match;
        found.push({
          source: { path, level, via, ...selection },
          fixedLength: matcher.holes.length > 0 ? fixedLength : Infinity,
        });
        if (via.kind !== 'glob') mostFixed.set(path, Math.max(fixedLength, mostFixed.get(path) ?? 0));
      }
    }
  }
  // Nobody means `%{role}.yaml` to reach `common.yaml` or `nodes/a.yaml` when another level names those.
  return found
    .filter(({ source, fixedLength }) => fixedLength >= (mostFixed.get(source.path) ?? 0))
    .map(({ source }) => source);
}

export function selects(source: HieraSource, scope: HieraScope): boolean | undefined {
  const stringValue = (variable: HieraVariable): string | undefined => {
    const value = scope(variable);
    return typeof value === 'string' ? value : undefined;
  };
  const combine = (answers: readonly (boolean | undefined)[], decisive: boolean): boolean | undefined =>
    answers.includes(decisive) ? decisive : answers.includes(undefined) ? undefined : !decisive;
  if (source.exact) {
    return combine(
      source.bindings.map(({ variable, value }) =>
        stringValue(variable) === undefined ? undefined : stringValue(variable) === value,
      ),
      false,
    );
  }
  const matches = (valueOf: typeof stringValue): boolean | undefined => {
    const { holes, match } = matcherOf(source.via, valueOf);
    return match(source.path) ? holes.length === 0 || undefined : false;
  };
  const { mapped } = source.via;
  if (!mapped) return matches(stringValue);
  const items = scope(mapped.list);
  if (items === undefined) return undefined;
  return combine(
    [items].flat().map((item) => matches((variable) => (variable.name === mapped.item ? item : stringValue(variable)))),
    true,
  );
}

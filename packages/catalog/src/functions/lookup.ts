import { matchType } from '@pplint/analysis';
import type { MergeStrategy } from '@pplint/project';
import { lookUp as lookUpKey, originOf } from '../data/hiera.ts';
import { classNames, declareClass, evaluateClass } from '../declare/classes.ts';
import type { Evaluation } from '../evaluation.ts';
import { suspect } from '../faults.ts';
import { ALWAYS, NEVER } from '../logic/conditions.ts';
import { choose, expand, narrow } from '../values/choices.ts';
import { flatType, typeOf } from '../values/types.ts';
import { Choice, DataType, Hash, List, type Option, Unknown, type Value } from '../values/value.ts';
import { argumentAt, type Call, callLambda, type Model, type Models } from './call.ts';

interface Request {
  readonly names: Value;
  readonly type?: Value;
  readonly merge?: Value;
  readonly fallback?: { readonly value: Value } | undefined;
}

/** Reports what was found and does not have the type that the lookup asks for, and gives the value without it. */
function asserted(run: Evaluation, call: Call, key: string, type: Value, found: Option): Value {
  if (!(type instanceof DataType) || found.value instanceof Unknown) return found.value;
  const within = run.conditions.and(run.path, found.when);
  const usedAt = argumentAt(run, call, 0);
  let isWrong = false;
  for (const { when, value } of found.value instanceof Choice ? found.value.options : [found]) {
    const here = run.conditions.and(within, when);
    const match = matchType(type.type, typeOf(value));
    if (match.verdict !== 'never' || here === NEVER) continue;
    isWrong = true;
    const at = originOf(run, value, match.path, key) ?? usedAt;
    const detail = { kind: 'refusedLookup', key, message: `lookup() ${match.message}`, usedAt } as const;
    const isPlaceholder = value === undefined && here !== run.path;
    suspect(run, at, detail, here, run.start.isAlone ? 'doubtful' : isPlaceholder ? 'named' : undefined);
  }
  return isWrong ? run.unknown(flatType(type.type)) : found.value;
}

function lookUpFirst(run: Evaluation, call: Call, names: Value, { type, merge, fallback }: Request): Value {
  const { conditions, path } = run;
  const valueType = type instanceof DataType ? flatType(type.type) : undefined;
  const keys = names instanceof List ? names.items : [names];
  const options: Option[] = [];
  let rest = ALWAYS;
  for (const key of keys) {
    if (typeof key !== 'string') return run.unknown(valueType);
    const { value, found } = lookUpKey(run, { key, when: conditions.and(path, rest), merge, type: valueType });
    if (value instanceof Unknown && found === ALWAYS && options.length === 0) return value;
    const when = conditions.and(rest, found);
    if (when !== NEVER) options.push({ when, value: asserted(run, call, key, type, { when, value }) });
    rest = conditions.without(rest, found);
    if (rest === NEVER) break;
  }
  run.path = conditions.and(path, rest);
  if (run.isPossible(run.path)) {
    const { lambda } = call.node;
    const value = lambda ? callLambda(run, lambda, [names]) : fallback ? fallback.value : run.unknown(valueType);
    if (run.path !== NEVER) options.push({ when: rest, value });
    run.path = path;
    if (!lambda && !fallback) {
      const detail = { kind: 'missingKey', name: keys.join("' or '") } as const;
      suspect(
        run,
        argumentAt(run, call, 0),
        detail,
        conditions.and(path, rest),
        run.start.isAlone ? 'doubtful' : 'named',
      );
    }
  }
  run.path = path;
  return narrow(run, choose(run, options));
}

function lookUp(run: Evaluation, call: Call, request: Request): Value {
  return run.branches(expand(run, request.names), (names) => lookUpFirst(run, call, names, request));
}

function lookup(run: Evaluation, call: Call): Value {
  const [first, second, merge] = call.values;
  const options = first instanceof Hash ? first : second instanceof Hash ? second : undefined;
  if (!options) {
    if (second !== undefined && !(second instanceof DataType) && call.values.length === 2) return run.unknown();
    const fallback = call.values.length > 3 ? { value: call.values[3] } : undefined;
    return lookUp(run, call, { names: first, type: second, merge, fallback });
  }
  const { entries } = options;
  if (!options.plainKeys || entries.has('override') || entries.has('default_values_hash')) return run.unknown();
  return lookUp(run, call, {
    names: options === first ? entries.get('name') : first,
    type: entries.get('value_type'),
    merge: entries.get('merge'),
    fallback: entries.has('default_value') ? { value: entries.get('default_value') } : undefined,
  });
}

function legacy(run: Evaluation, call: Call, merge: MergeStrategy): Value {
  const { values } = call;
  if (values.length > 2) return run.unknown();
  return lookUp(run, call, { names: values[0], merge, fallback: values.length > 1 ? { value: values[1] } : undefined });
}

const legacyModel = (merge: MergeStrategy): Model => ({
  call: (run, call) => legacy(run, call, merge),
  takesAnything: true,
});

export const lookupFunctions = (): Models => ({
  lookup: { call: lookup, takesAnything: true },
  hiera: legacyModel('first'),
  hiera_array: legacyModel('unique'),
  hiera_hash: legacyModel('hash'),
  hiera_include: {
    hasEffects: true,
    call(run, call) {
      const at = argumentAt(run, call, 0);
      const names = classNames(run, legacy(run, call, 'unique'), at);
      const states = names.map(({ when, value }) => declareClass(run, value, 'include', when, at));
      for (const state of states) evaluateClass(run, state);
      return undefined;
    },
  },
});

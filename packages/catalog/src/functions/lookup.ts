import { matchType } from '@pplint/analysis';
import type { MergeStrategy } from '@pplint/project';
import { classNames, evaluateClass } from '../body/declaring.ts';
import type { Frame } from '../body/frame.ts';
import { isStandingDefault, lookUp } from '../body/hiera.ts';
import { ALWAYS, NEVER } from '../logic/condition.ts';
import { branches, choose, expand, narrow } from '../values/choices.ts';
import { flatType, typeOf } from '../values/types.ts';
import { Choice, DataType, EMPTY_HASH, Hash, List, type Option, Unknown, type Value } from '../values/value.ts';
import { ASK } from '../world/operations.ts';
import { argumentAt, type Call, callLambda, type Model, type Models } from './call.ts';

interface Request {
  readonly names: Value;
  readonly type?: Value;
  readonly merge?: Value;
  readonly fallback?: { readonly value: Value } | undefined;
}

/** Reports what was found and does not have the type that the lookup asks for, and gives the value without it. */
function asserted(frame: Frame, call: Call, key: string, type: Value, found: Option): Value {
  if (!(type instanceof DataType) || found.value instanceof Unknown) return found.value;
  const within = frame.conditions.and(frame.path, found.when);
  const usedAt = argumentAt(frame, call, 0);
  let isWrong = false;
  for (const { when, value } of found.value instanceof Choice ? found.value.options : [found]) {
    const here = frame.conditions.and(within, when);
    const match = matchType(type.type, typeOf(value));
    if (match.verdict !== 'never' || here === NEVER) continue;
    isWrong = true;
    const at = frame.ask(ASK.originInData, { value, keys: match.path, key }) ?? usedAt;
    const detail = { kind: 'refusedLookup', key, message: `lookup() ${match.message}`, usedAt } as const;
    const isPlaceholder = value === undefined && here !== frame.path;
    frame.suspect(at, detail, here, { proof: frame.policy.isAlone ? 'doubtful' : isPlaceholder ? 'named' : undefined });
  }
  return isWrong ? frame.unknown(flatType(type.type)) : found.value;
}

/** Puppet holds the default to the type too, but only where it comes to be used. */
function assertDefault(frame: Frame, call: Call, key: string, type: Value, value: Value): void {
  const match = type instanceof DataType ? matchType(type.type, typeOf(value)) : undefined;
  if (match?.verdict !== 'never') return;
  const usedAt = argumentAt(frame, call, 0);
  const message = `Hiera has no value, and for its default lookup() ${match.message}`;
  const proof = frame.policy.isAlone ? 'doubtful' : 'named';
  frame.suspect(usedAt, { kind: 'refusedLookup', key, message, usedAt }, frame.path, { proof });
}

function lookUpFirst(frame: Frame, call: Call, names: Value, { type, merge, fallback }: Request): Value {
  const { conditions, path } = frame;
  const valueType = type instanceof DataType ? flatType(type.type) : undefined;
  const keys = names instanceof List ? names.items : [names];
  const options: Option[] = [];
  const hasFallback = fallback
    ? isStandingDefault(frame, fallback.value === undefined)
    : call.node.lambda !== undefined;
  let rest = ALWAYS;
  for (const [index, key] of keys.entries()) {
    if (typeof key !== 'string') return frame.unknown(valueType);
    const hasDefault = hasFallback || index < keys.length - 1;
    const { value, found, lacking } = lookUp(frame, {
      key,
      when: conditions.and(path, rest),
      merge,
      type: valueType,
      hasDefault,
    });
    // A key that the repository sets for some nodes is hardly kept from it for others.
    // On a narrower path, such as where an earlier lookup failed, it lacks only for facts that the node may not have.
    if (lacking === 'here' && path === frame.scope.when && keys.length === 1 && !fallback && !call.node.lambda)
      frame.suspect(argumentAt(frame, call, 0), { kind: 'missingKey', name: key }, path, { proof: 'doubtful' });
    if (value instanceof Unknown && found === ALWAYS && options.length === 0) return value;
    const when = conditions.and(rest, found);
    if (when !== NEVER) options.push({ when, value: asserted(frame, call, key, type, { when, value }) });
    rest = conditions.without(rest, found);
    if (rest === NEVER) break;
  }
  frame.path = conditions.and(path, rest);
  if (frame.isPossible(frame.path)) {
    const { lambda } = call.node;
    const value = lambda ? callLambda(frame, lambda, [names]) : fallback ? fallback.value : frame.unknown(valueType);
    if (frame.path !== NEVER) {
      options.push({ when: rest, value });
      if (fallback || lambda) assertDefault(frame, call, keys.join("' or '"), type, value);
    }
    frame.path = path;
    if (!lambda && !fallback) {
      const detail = { kind: 'missingKey', name: keys.join("' or '") } as const;
      frame.suspect(argumentAt(frame, call, 0), detail, conditions.and(path, rest), {
        proof: frame.policy.isAlone ? 'doubtful' : 'named',
      });
    }
  }
  frame.path = path;
  return narrow(frame, choose(frame, options));
}

function lookUpAny(frame: Frame, call: Call, request: Request): Value {
  return branches(frame, expand(frame, request.names), (names) => lookUpFirst(frame, call, names, request));
}

function lookup(frame: Frame, call: Call): Value {
  const [first, second, merge] = call.values;
  const options = first instanceof Hash ? first : second instanceof Hash ? second : undefined;
  if (!options) {
    if (second !== undefined && !(second instanceof DataType) && call.values.length === 2) return frame.unknown();
    const fallback = call.values.length > 3 ? { value: call.values[3] } : undefined;
    return lookUpAny(frame, call, { names: first, type: second, merge, fallback });
  }
  const { entries } = options;
  const names = options === first ? entries.get('name') : first;
  const keys = names instanceof List ? names.items : [names];
  const [override, defaults] = ['override', 'default_values_hash'].map((name) => entries.get(name) ?? EMPTY_HASH);
  if (!options.plainKeys || !(override instanceof Hash && defaults instanceof Hash)) return frame.unknown();
  if (override.entries.has(keys[0])) return override.entries.get(keys[0]);
  // Their other keys stand in for variables in `%{…}`.
  const isDefaultsPlain = [...defaults.entries.keys()].every((key) => keys.includes(key) && !call.node.lambda);
  if (override.entries.size > 0 || !isDefaultsPlain) return frame.unknown();
  const named = keys.find((key) => defaults.entries.has(key));
  const value = named === undefined ? entries.get('default_value') : defaults.entries.get(named);
  return lookUpAny(frame, call, {
    names,
    type: entries.get('value_type'),
    merge: entries.get('merge'),
    fallback: named !== undefined || entries.has('default_value') ? { value } : undefined,
  });
}

function legacy(frame: Frame, call: Call, merge: Value): Value {
  const { values } = call;
  if (values.length > 2) return frame.unknown();
  return lookUpAny(frame, call, {
    names: values[0],
    merge,
    fallback: values.length > 1 ? { value: values[1] } : undefined,
  });
}

/** A hiera.yaml of version 3 sets it. With `deep` the lower level wins, which no strategy of `lookup()` does. */
function legacyHashMerge(frame: Frame): Value {
  const behavior = frame.project.hiera.config()?.mergeBehavior;
  return behavior === 'deeper' ? 'deep' : behavior === 'deep' ? frame.unknown() : 'hash';
}

const legacyModel = (merge: MergeStrategy): Model => ({
  call: (frame, call) => legacy(frame, call, merge),
  takesAnything: true,
});

export const lookupFunctions = (): Models => ({
  lookup: { call: lookup, takesAnything: true },
  hiera: legacyModel('first'),
  hiera_array: legacyModel('unique'),
  hiera_hash: { call: (frame, call) => legacy(frame, call, legacyHashMerge(frame)), takesAnything: true },
  hiera_include: {
    hasEffects: true,
    call(frame, call) {
      const at = argumentAt(frame, call, 0);
      const names = classNames(frame, legacy(frame, call, 'unique'), at);
      const declared = names.map(({ when, value }) => frame.declareClass(value, 'include', when, at));
      for (const name of declared) evaluateClass(frame, name);
      return undefined;
    },
  },
});

import { parseInterpolation } from '@pplint/project';
import type { PuppetType } from '@pplint/analysis';
import type { DataNode, HieraSource, HieraVariable, Location, MergeStrategy } from '@pplint/project';
import { BUDGETS } from '../budgets.ts';
import { hostOf, mayBeNode } from '../entry-points.ts';
import type { Evaluation } from '../evaluation.ts';
import { readByName } from '../expressions/variables.ts';
import { mergeHashes } from '../expressions/operators.ts';
import { distinct, mergeDeeply } from '../functions/collections.ts';
import { dig, splitPath } from '../functions/control.ts';
import { ALWAYS, type Condition, NEVER, not, when as known } from '../logic/conditions.ts';
import { bounded, choose, concatenate, mapOptions, testOptions } from '../values/choices.ts';
import { forEachOption } from '../values/derive.ts';
import { stringify } from '../values/print.ts';
import { equals } from '../values/tests.ts';
import {
  Choice,
  type Computed,
  flatten,
  Hash,
  isKnown,
  List,
  type Option,
  Sensitive,
  Unknown,
  UNSURE,
  weightOf,
} from '../values/value.ts';
import type { Value } from '../values/value.ts';
import { fromNode, partOf, placeIn } from './values.ts';

/** A value that was read from Hiera or the ENC. */
export interface HieraHit {
  readonly key: string;
  readonly value: Value;
  readonly node: DataNode;
  readonly path: string;
}

export interface Found {
  readonly value: Value;
  /** Under which some layer has the key. */
  readonly found: Condition;
}

const NOT_FOUND: Found = { value: undefined, found: NEVER };

function readVariable(run: Evaluation, { name, keys, topScope }: HieraVariable): Value {
  return dig(run, readByName(run, topScope ? `::${name}` : name), keys);
}

function isSpelled(run: Evaluation, value: Value, text: string): Condition {
  if (value instanceof Choice) return testOptions(run, value, (option) => isSpelled(run, option, text));
  if (isKnown(value)) return known(stringify(value) === text);
  if (value instanceof Unknown && value.fact) value.fact.selectsData = true;
  return equals(run, value, value instanceof Unknown && /^(?:true|false)$/.test(text) ? text === 'true' : text);
}

/** Under which the file is read; undefined if that is anyone's guess. */
export function selects(run: Evaluation, source: HieraSource): Condition | undefined {
  const host = hostOf(run.project, source);
  const values = source.bindings.map(({ variable }) => readVariable(run, variable));
  if (host && !values.every(isKnown)) return mayBeNode(run.start, host) ? undefined : NEVER;
  if (source.exact) {
    return source.bindings.reduce(
      (all, { value }, index) => run.conditions.and(all, isSpelled(run, values[index], value)),
      ALWAYS,
    );
  }
  const isSelected = run.project.hiera.selects(source, (variable) => {
    const value = readVariable(run, variable);
    if (!(value instanceof List)) return stringify(value);
    return value.items.every((item) => typeof item === 'string') ? value.items : undefined;
  });
  return isSelected === undefined ? undefined : known(isSelected);
}

function interpolate(run: Evaluation, text: string): Value {
  if (!text.includes('%{')) return text;
  const parts = parseInterpolation(text).map((part) => {
    if (typeof part === 'string') return part;
    if (part.kind === 'variable') return readVariable(run, part.variable);
    if (part.kind === 'invalid') return run.unknown();
    const { value, found } = lookUpPath(run, part.key, undefined);
    const options = [
      { when: found, value },
      { when: not(found), value: '' },
    ];
    return choose(
      run,
      options.filter(({ when }) => when !== NEVER),
    );
  });
  if (parts.length === 1 && /^%\{\s*alias\(/.test(text)) return parts[0];
  return concatenate(
    run,
    parts.map((part) => (part instanceof List ? run.unknown() : part)),
  );
}

function mergeTwo(strategy: MergeStrategy, upper: Value, lower: Value): Computed {
  if (strategy === 'unique') {
    const items = flatten([upper, lower]);
    return items.every(isKnown) ? new List(distinct(items)) : UNSURE;
  }
  if (upper instanceof Hash && lower instanceof Hash) {
    return strategy === 'hash' ? mergeHashes([lower, upper]) : mergeDeeply(lower, upper, true);
  }
  if (strategy === 'hash' || !isKnown(upper) || !isKnown(lower) || upper === undefined) return UNSURE;
  return upper instanceof List && lower instanceof List ? new List(distinct([...lower.items, ...upper.items])) : upper;
}

/** Joins the layers, of which the first has priority. */
function combine(run: Evaluation, layers: readonly Option[], strategy: MergeStrategy): Found {
  const { conditions } = run;
  let value: Value;
  let found = NEVER;
  for (const layer of layers.toReversed()) {
    const own =
      strategy === 'unique'
        ? mapOptions(run, layer.value, (it) => orUnknown(run, mergeTwo(strategy, it, new List([]))))
        : layer.value;
    const both = strategy === 'first' ? NEVER : conditions.and(layer.when, found);
    const merged =
      both === NEVER
        ? undefined
        : forEachOption(run, [own, value], ([a, b]) => orUnknown(run, mergeTwo(strategy, a, b)));
    const options = [
      { when: both, value: merged },
      { when: conditions.without(layer.when, both), value: own },
      { when: conditions.without(found, layer.when), value },
    ];
    value = choose(
      run,
      options.filter(({ when }) => when !== NEVER),
    );
    found = conditions.or(found, layer.when);
  }
  return { value, found };
}

const orUnknown = (run: Evaluation, value: Computed): Value => (value === UNSURE ? run.unknown() : bounded(run, value));

function search(run: Evaluation, key: string, merge: MergeStrategy | undefined, type: PuppetType | undefined): Found {
  const { hiera } = run.project;
  const unknown = (): Unknown => new Unknown(`lookup('${key}')`, type);
  const all = hiera.layers(key);
  const candidates = run.start.ignoresUnseenData ? all.filter((layer) => layer.kind === 'entry' || layer.level) : all;
  if (candidates.length === 0) return NOT_FOUND;
  if (candidates.every((layer) => layer.kind === 'opaque' && !layer.source)) return { value: unknown(), found: ALWAYS };

  const options = hiera.options(key);
  const strategy = merge ?? options.merge;
  const layers: Option[] = [];
  let isOpaque = !options.certain || (options.hasMergeOptions && merge === undefined);
  for (const layer of candidates) {
    const when = layer.source ? selects(run, layer.source) : undefined;
    if (when === NEVER || (when !== undefined && !run.conditions.overlap(when, run.path))) continue;
    if (layer.source?.level.isDefault && layers.some((it) => it.when === ALWAYS)) break;
    if (layer.kind === 'opaque' || when === undefined) {
      isOpaque = true;
      if (strategy === 'first') break;
      continue;
    }
    const { path } = layer.source;
    const node = layer.entry.value;
    const value = bounded(
      run,
      fromNode(node, path, (text) => interpolate(run, text)),
    );
    run.spend(weightOf(value));
    run.hieraHits.push({ key, value, node, path });
    layers.push({ when, value });
    if (when === ALWAYS && strategy === 'first') break;
  }
  if (layers.length === 0 && !isOpaque) return NOT_FOUND;

  let result = isOpaque ? { value: unknown(), found: ALWAYS } : combine(run, layers, strategy);
  if (
    strategy === 'unique' &&
    (result.value instanceof Unknown || (result.value instanceof Choice && hasUnknown(result.value)))
  ) {
    result = { value: Object.assign(unknown(), { includes: layers }), found: result.found };
  }
  if (options.convertTo === undefined) return result;
  return { ...result, value: options.convertTo === 'Sensitive' ? new Sensitive(result.value) : unknown() };
}

const hasUnknown = ({ options }: Choice): boolean => options.some(({ value }) => value instanceof Unknown);

/** A root key. `type` is what an unknown result is known to be. */
export function lookUp(run: Evaluation, key: string, merge: MergeStrategy | undefined, type?: PuppetType): Found {
  run.hieraKeys.add(key);
  if (run.lookups.length > BUDGETS.recursion || run.lookups.includes(key))
    return { value: run.unknown(), found: ALWAYS };
  run.lookups.push(key);
  const found = search(run, key, merge, type);
  run.lookups.pop();
  return found;
}

/** A key that may dig, as `users.alice.uid` does. */
export function lookUpPath(run: Evaluation, path: string, merge: MergeStrategy | undefined, type?: PuppetType): Found {
  if (!/[.'"]/.test(path)) return lookUp(run, path, merge, type);
  const [root, ...keys] = splitPath(path) ?? [];
  if (root === undefined) return { value: run.unknown(type), found: ALWAYS };
  const whole = lookUp(run, String(root), merge);
  if (whole.found === NEVER) return whole;
  const value = dig(run, whole.value, keys);
  if (value instanceof Unknown) return { value, found: whole.found };
  // A null that is written there is found, so only the lack of its key is a miss.
  const parent = dig(run, whole.value, keys.slice(0, -1));
  const lacks = (holder: Value): Condition => {
    if (holder instanceof Choice) return testOptions(run, holder, lacks);
    return known(
      holder === undefined || (holder instanceof Hash && holder.plainKeys && !holder.entries.has(keys.at(-1))),
    );
  };
  return { value, found: run.conditions.without(whole.found, lacks(parent)) };
}

function findText(node: DataNode, text: string): DataNode | undefined {
  if (node.kind === 'scalar') return node.value === text ? node : undefined;
  const items =
    node.kind === 'list' ? node.items : node.kind === 'map' ? [...node.entries.values()].map(({ key }) => key) : [];
  return items.find((item) => item.kind === 'scalar' && item.value === text);
}

/** Where in the data a value was read, or with `keys` a part of it. With `key`, only that Hiera key counts. */
export function originOf(
  run: Evaluation,
  value: Value,
  keys: readonly (string | number)[] = [],
  key?: string,
): Location | undefined {
  const hits = key === undefined ? run.hieraHits : run.hieraHits.filter((hit) => hit.key === key);
  const plain = value instanceof Sensitive ? value.value : value;
  const hit = hits.findLast((it) => it.value === plain) ?? (key === undefined ? undefined : hits[0]);
  if (hit) return placeIn(hit.path, partOf(hit.node, keys));
  if (typeof value !== 'string') return undefined;
  for (const { node, path } of hits.toReversed()) {
    const item = findText(node, value);
    if (item) return placeIn(path, item);
  }
  return undefined;
}

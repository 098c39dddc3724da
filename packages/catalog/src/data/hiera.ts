// The evaluator's side of a lookup. Hiera itself is in `project`, and reaches the evaluation only through `HieraValues`.
import type { PuppetType } from '@pplint/analysis';
import {
  type DataNode,
  type HieraFault,
  type HieraSource,
  type KeySearch,
  type Location,
  Lookup,
} from '@pplint/project';
import type { Evaluation } from '../evaluation.ts';
import { suspect } from '../faults.ts';
import { ALWAYS, type Condition, NEVER } from '../logic/conditions.ts';
import type { FaultDetail } from '../model.ts';
import { Choice, Sensitive, Unknown, type Value } from '../values/value.ts';
import { HieraValues } from './hiera-values.ts';
import { partOf, placeIn } from './values.ts';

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

export interface Request {
  /** It may dig, as `users.alice.uid` does. */
  readonly key: string;
  /** Under which the lookup is made. */
  readonly when: Condition;
  /** As for `lookup()`. */
  readonly merge?: Value;
  /** What an unknown result is known to be. */
  readonly type?: PuppetType | undefined;
  /** Puppet looks up a class's parameters before it sets any of them. */
  readonly isParameter?: boolean;
}

const NOT_FOUND: Found = { value: undefined, found: NEVER };

function lookupFor(run: Evaluation, isParameter = false): Lookup<Value> {
  const { index } = run.project.hiera;
  const seen: typeof index.layers = (key) => index.layers(key).filter((layer) => layer.kind === 'entry' || layer.level);
  return new Lookup(
    run.start.ignoresUnseenData ? { ...index, layers: seen } : index,
    new HieraValues(run, isParameter),
  );
}

/** Under which the file is read; undefined if that is anyone's guess. */
export function selects(run: Evaluation, source: HieraSource): Condition | undefined {
  const lookup = lookupFor(run);
  const farFetched = run.project.hiera.index.sourcesAt(source.path).filter(({ isFarFetched }) => isFarFetched);
  return farFetched.some((other) => lookup.selects(other, ALWAYS) === ALWAYS) ? ALWAYS : lookup.selects(source, ALWAYS);
}

function noteReads(run: Evaluation, searches: readonly KeySearch<Value>[]): void {
  // An outer key is the better origin of a value that it has from another.
  for (const { key, consulted } of searches.toReversed()) {
    for (const { layer, hit } of consulted) {
      if (hit && layer.kind === 'entry')
        run.hieraHits.push({ key, value: hit.value, node: layer.entry.value, path: layer.source.path });
    }
  }
  for (const { key } of searches) run.hieraKeys.add(key);
}

function noteFault(run: Evaluation, key: string, { at, written, isUnset = false, message, when }: HieraFault): void {
  const fault = { key, message, usedAt: run.locate() };
  const detail: FaultDetail =
    written === undefined ? { kind: 'refusedLookup', ...fault } : { kind: 'interpolation', ...fault, written, isUnset };
  // No node is known to get a class that is evaluated alone.
  suspect(run, at ?? fault.usedAt, detail, when, run.start.isAlone ? 'doubtful' : undefined);
}

/** Some host file has the key that may be the node's under another name, since it has none under its own. */
function mayBeOtherHost({ project, start }: Evaluation, key: string): boolean {
  const layers = project.hiera.layers(key);
  return (layers.length > 0 ? (start.strayHostFiles?.() ?? []) : []).some(
    ({ hostnames, strays }) =>
      !hostnames.has(start.hostname!) && layers.some(({ source }) => source && strays.has(source)),
  );
}

const hasUnknown = (value: Value): boolean =>
  value instanceof Unknown || (value instanceof Choice && value.options.some((it) => it.value instanceof Unknown));

export function lookUp(run: Evaluation, { key, when, merge, type, isParameter }: Request): Found {
  if (isParameter && run.project.hiera.index.layers(key).length === 0) {
    run.hieraKeys.add(key);
    return NOT_FOUND;
  }
  const lookup = lookupFor(run, isParameter);
  const result = lookup.find(key, when, merge);
  noteReads(run, lookup.searches);
  for (const fault of lookup.faults) noteFault(run, key, fault);
  const [search] = lookup.searches;
  if (!search) return result;

  const unknown = (): Unknown => new Unknown(`lookup('${key}')`, type);
  if (result.value === undefined && mayBeOtherHost(run, search.key)) return { value: unknown(), found: ALWAYS };
  if (search.strategy === 'unique' && key === search.key && hasUnknown(result.value)) {
    const includes = search.consulted.flatMap(({ when: read, hit }) => (hit ? { when: read!, value: hit.value } : []));
    return { ...result, value: Object.assign(unknown(), { includes }) };
  }
  return search.unseen && result.value === search.unseen ? { ...result, value: unknown() } : result;
}

function findText(node: DataNode, text: string): DataNode | undefined {
  if (node.kind === 'scalar') return node.value === text ? node : undefined;
  const items =
    node.kind === 'list' ? node.items : node.kind === 'map' ? [...node.entries.values()].map(({ key }) => key) : [];
  return items.find((item) => item.kind === 'scalar' && item.value === text);
}

/** Of the values that were merged, the highest that has the part. */
function holderOf(hits: readonly HieraHit[], keys: readonly (string | number)[]): HieraHit | undefined {
  const hasPart = ({ node }: HieraHit): boolean => partOf(node, keys) !== partOf(node, keys.slice(0, -1));
  return hits.find(hasPart) ?? hits[0];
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
  const hit = hits.findLast((it) => it.value === plain) ?? (key === undefined ? undefined : holderOf(hits, keys));
  if (hit) return placeIn(hit.path, partOf(hit.node, keys));
  if (typeof value !== 'string') return undefined;
  for (const { node, path } of hits.toReversed()) {
    const item = findText(node, value);
    if (item) return placeIn(path, item);
  }
  return undefined;
}

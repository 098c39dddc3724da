// The evaluator's side of a lookup. Hiera itself is in `project`, and reaches the evaluation only through `HieraValues`.
import type { PuppetType } from '@pplint/analysis';
import { type HieraFault, type HieraSource, type KeySearch, Lookup } from '@pplint/project';
import { ALWAYS, type Condition, NEVER } from '../logic/condition.ts';
import type { FaultDetail } from '../model.ts';
import { Choice, type Option, Unknown, type Value } from '../values/value.ts';
import { ASK, DO } from '../world/operations.ts';
import type { DataHit } from '../world/records.ts';
import type { Frame } from './frame.ts';
import { HieraValues } from './hiera-values.ts';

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
  /** The code has a value of its own, which is assumed to stand unless visible data replaces it. */
  readonly hasDefault?: boolean;
}

const NOT_FOUND: Found = { value: undefined, found: NEVER };

/** In the site's own code, a default of `undef` is often there for a value that the repository must not hold. */
export const isStandingDefault = (frame: Frame, isUndefined: boolean): boolean =>
  !isUndefined || frame.project.isThirdParty(frame.filePath);

function lookupFor(frame: Frame, isParameter = false): Lookup<Value> {
  const { index } = frame.project.hiera;
  const seen: typeof index.layers = (key) => index.layers(key).filter((layer) => layer.kind === 'entry' || layer.level);
  return new Lookup(
    frame.policy.unseen === 'absent' ? { ...index, layers: seen } : index,
    new HieraValues(frame, isParameter),
  );
}

/** Under which the file is read; undefined if that is anyone's guess. */
export function selects(frame: Frame, source: HieraSource): Condition | undefined {
  const lookup = lookupFor(frame);
  const farFetched = frame.project.hiera.index.sourcesAt(source.path).filter(({ isFarFetched }) => isFarFetched);
  return farFetched.some((other) => lookup.selects(other, ALWAYS) === ALWAYS) ? ALWAYS : lookup.selects(source, ALWAYS);
}

function noteReads(frame: Frame, searches: readonly KeySearch<Value>[]): void {
  const hits: DataHit[] = [];
  // An outer key is the better origin of a value that it has from another.
  for (const { key, consulted } of searches.toReversed()) {
    for (const { layer, hit } of consulted) {
      if (hit && layer.kind === 'entry')
        hits.push({ key, value: hit.value, node: layer.entry.value, path: layer.source.path });
    }
  }
  if (hits.length > 0) frame.ask(DO.noteData, hits);
  for (const { key, assumed } of searches) {
    frame.usage.hieraKeys.push(key);
    for (const { name } of assumed) if (!frame.project.isConfirmed(name)) frame.usage.assume(name);
  }
}

function noteFault(frame: Frame, key: string, { at, written, isUnset = false, message, when }: HieraFault): void {
  const fault = { key, message, usedAt: frame.locate() };
  const detail: FaultDetail =
    written === undefined ? { kind: 'refusedLookup', ...fault } : { kind: 'interpolation', ...fault, written, isUnset };
  // No node is known to get a class that is evaluated alone.
  frame.suspect(at ?? fault.usedAt, detail, when, { proof: frame.policy.isAlone ? 'doubtful' : undefined });
}

const hasUnknown = (value: Value): boolean =>
  value instanceof Unknown || (value instanceof Choice && value.options.some((it) => it.value instanceof Unknown));

export function lookUp(frame: Frame, request: Request): Found {
  const { key, when, merge, type, isParameter, hasDefault } = request;
  if (isParameter && frame.project.hiera.index.layers(key).length === 0) {
    frame.usage.hieraKeys.push(key);
    return NOT_FOUND;
  }
  const lookup = lookupFor(frame, isParameter);
  const result = lookup.find(key, when, { merge, hasDefault });
  noteReads(frame, lookup.searches);
  for (const fault of lookup.faults) noteFault(frame, key, fault);
  const [search] = lookup.searches;
  if (!search) return result;

  const unknown = (includes?: readonly Option[]): Unknown => frame.unknown(type, `lookup('${key}')`, includes);
  if (result.value === undefined && frame.ask(ASK.mayBeOtherHost, search.key))
    return { value: unknown(), found: ALWAYS };
  if (search.strategy === 'unique' && key === search.key && hasUnknown(result.value)) {
    const includes = search.consulted.flatMap(({ when: read, hit }) => (hit ? { when: read!, value: hit.value } : []));
    return { ...result, value: unknown(includes) };
  }
  return search.unseen && result.value === search.unseen ? { ...result, value: unknown() } : result;
}

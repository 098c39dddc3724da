// The evaluator's side of a lookup. Hiera itself is in `project`, and reaches the evaluation only through `HieraValues`.
import { hidesValue } from '@pplint/analysis';
import { type HieraFault, type HieraSource, type KeySearch, Lookup } from '@pplint/project';
import { ALWAYS, type Condition, NEVER } from '../logic/condition.ts';
import type { FaultDetail } from '../model.ts';
import { Choice, type Option, Unknown, type Value } from '../values/value.ts';
import { ASK, DO } from '../world/operations.ts';
import type { DataHit, Found, FoundApart, LookupApart, LookupRequest } from '../world/records.ts';
import type { Frame } from './frame.ts';
import { HieraValues } from './hiera-values.ts';
import type { RuntimeScope } from './scope.ts';
import { ValuesApart } from './values-apart.ts';

const NOT_FOUND: Found = { value: undefined, found: NEVER };

/** In the site's own code, a default of `undef` is often there for a value that the repository must not hold. */
export const isStandingDefault = (frame: Frame, isUndefined: boolean): boolean =>
  !isUndefined || frame.project.isThirdParty(frame.filePath);

function lookupFor(frame: Frame, values = new HieraValues(frame, false)): Lookup<Value> {
  const { index } = frame.project.hiera;
  const seen: typeof index.layers = (key) => index.layers(key).filter((layer) => layer.kind === 'entry' || layer.level);
  return new Lookup(frame.policy.unseen === 'absent' ? { ...index, layers: seen } : index, values);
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
    frame.usage.hieraKeys.push(frame.definitions.keyInfo(key));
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

/** Notes what the lookup read and found wrong, and gives its result as the code sees it. */
function conclude(frame: Frame, { key, type }: LookupRequest, lookup: Lookup<Value>, result: Found): Found {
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
  if (!search.unseen || result.value !== search.unseen) return result;
  const { files, isSetForSome } = frame.definitions.keyInfo(search.key);
  const lacking =
    search.isLacking && !hidesValue(key) ? (isSetForSome ? 'here' : files === 0 ? 'everywhere' : undefined) : undefined;
  return { ...result, value: unknown(), lacking };
}

/** In a frame that has been made for it. */
export function lookUpApart(frame: Frame, { request, locals }: LookupApart): FoundApart {
  frame.trail?.openLookup(request);
  const values = new ValuesApart(frame, locals);
  const lookup = lookupFor(frame, values);
  const result = lookup.find(request.key, request.when, request);
  if (values.needsLocal) return undefined;
  return { ...conclude(frame, request, lookup, result), assumed: frame.usage.assumed };
}

/**
 * A key in more files than this is looked up apart. Many roles or hosts give it one value, and the body that wants it is
 * then shared by them all, since it is told the value and never reads the role.
 */
const FEW_FILES = 3;

function askApart(frame: Frame, request: LookupRequest): Found | undefined {
  const { file, node, path, scope } = frame;
  const locals: string[] = [];
  for (let from: RuntimeScope | undefined = scope; from; from = from.outer) locals.push(...from.variables.keys());
  frame.publish();
  const found = frame.ask(ASK.lookUp, { request, file, node, path, isAtTop: scope.isAtTop, locals });
  for (const name of found?.assumed ?? []) frame.usage.assume(name);
  return found;
}

export function lookUp(frame: Frame, request: LookupRequest): Found {
  const { key, when, isParameter = false } = request;
  const info = frame.definitions.keyInfo(key);
  frame.journal?.lookedUp(key);
  if (isParameter && info.isAbsent) {
    frame.usage.hieraKeys.push(info);
    return NOT_FOUND;
  }
  const found = info.files > FEW_FILES ? askApart(frame, request) : undefined;
  if (found) return found;
  const lookup = lookupFor(frame, new HieraValues(frame, isParameter));
  frame.trail?.openLookup(request);
  const result = conclude(frame, request, lookup, lookup.find(key, when, request));
  frame.trail?.close();
  return result;
}

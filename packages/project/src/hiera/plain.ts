// Lookups for a node that is described by a scope, without evaluating any code.
import type { AssumptionName } from '../assumptions.ts';
import type { DataNode } from '../yaml/model.ts';
import { baseTypeOf, SCALAR_CONVERSIONS, scalarText } from './conversions.ts';
import type { HieraDomain, KnownShape, Logic, Primitive, Scalar } from './domain.ts';
import { Lookup } from './lookup.ts';
import type { Assumed, Hiera, HieraIndex, HieraScope, HieraValue, HieraVariable } from './model.ts';

/** How many values and characters one lookup may produce, so that keys which interpolate each other end. */
const LOOKUP_BUDGET = 2_000_000;
const STEP_COST = 10;
const REDACTED = 'Sensitive [value redacted]';

interface Unknown {
  readonly kind: 'unknown';
  readonly isString: boolean;
  readonly reason: string;
}

type Plain =
  | Scalar
  | Unknown
  | { readonly kind: 'list'; readonly items: readonly Plain[] }
  | { readonly kind: 'hash'; readonly entries: ReadonlyMap<Primitive, Plain> };

class TooLarge extends Error {}

const [NO, YES] = [0, 1];
/** A file is read, or is not, or it is anyone's guess, so there is no other condition. */
const LOGIC: Logic = {
  always: YES,
  never: NO,
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  without: (a, b) => a & (b ^ 1),
  overlap: (a, b) => (a & b) === YES,
};

const scalar = (value: Primitive): Scalar => ({ kind: 'scalar', value });
const unknown = (reason: string, isString = false): Unknown => ({ kind: 'unknown', isString, reason });

function unknownIn(values: Iterable<Plain>): Unknown | undefined {
  for (const value of values) {
    if (value.kind === 'unknown') return value;
    const inner = value.kind !== 'scalar' && unknownIn(value.kind === 'list' ? value.items : value.entries.values());
    if (inner) return inner;
  }
  return undefined;
}

function toHieraValue(value: KnownShape<Plain>): HieraValue {
  const convert = (item: Plain): HieraValue => toHieraValue(item as KnownShape<Plain>);
  if (value.kind === 'scalar') return value.value ?? null;
  if (value.kind === 'list') return value.items.map(convert);
  return Object.fromEntries([...value.entries].map(([key, item]) => [String(key ?? ''), convert(item)]));
}

class PlainDomain implements HieraDomain<Plain> {
  readonly logic = LOGIC;
  readonly #scope: HieraScope;
  #budget = LOOKUP_BUDGET;

  constructor(
    scope: HieraScope,
    readonly assumes: (assumed: Assumed) => boolean,
  ) {
    this.#scope = scope;
  }

  shapeOf = (value: Plain): Plain => value;
  make = (shape: KnownShape<Plain>): Plain => shape;
  unknown = (reason: string, causes: readonly Plain[] = []): Plain => unknown(unknownIn(causes)?.reason ?? reason);
  choose: HieraDomain<Plain>['choose'] = (options) => options.find(({ when }) => when === YES)!.value;
  beyond = (): Plain => unknown('its interpolations are nested too deeply');
  itemOf = (value: Plain): Plain => value;
  isUnset = (): number => NO;
  spells = (): undefined => undefined;
  rulesOut = (): boolean => false;

  spend(steps: number): void {
    if ((this.#budget -= steps * STEP_COST) < 0) throw new TooLarge();
  }

  read(node: DataNode, path: string, expand: Parameters<HieraDomain<Plain>['read']>[2]): Plain {
    const read = (inner: DataNode): Plain => this.read(inner, path, expand);
    this.spend(1 / STEP_COST);
    if (node.kind === 'unknown') return unknown(`the value is not plain data: ${node.reason}`);
    if (node.kind === 'list') return { kind: 'list', items: node.items.map(read) };
    if (node.kind === 'scalar')
      return typeof node.value === 'string' ? expand(node.value, node) : { ...node, value: node.value ?? undefined };
    const entries = new Map<Primitive, Plain>();
    for (const entry of node.entries.values()) {
      const key = read(entry.key);
      if (key.kind !== 'scalar') return this.unknown('a key of the hash is no plain value', [key]);
      entries.set(key.value, read(entry.value));
    }
    return { kind: 'hash', entries };
  }

  concatenate(parts: readonly Plain[]): Plain {
    const texts = parts.map((part) => (part.kind === 'scalar' ? scalarText(part) : undefined));
    if (texts.includes(undefined)) return unknown(unknownIn(parts)?.reason ?? 'it interpolates a large Float', true);
    const text = texts.join('');
    this.spend(text.length / STEP_COST);
    return scalar(text);
  }

  convert(value: Plain, type: string, options: readonly Plain[]): Plain {
    const name = baseTypeOf(type);
    if (name === 'sensitive') return scalar(REDACTED);
    if (value.kind === 'unknown' || value.kind === (name === 'array' ? 'list' : name === 'hash' && name)) return value;
    const [first] = options;
    const isWrapped = name === 'array' && first?.kind === 'scalar' && first.value === true;
    if (isWrapped && (value.kind !== 'scalar' || value.value !== undefined)) return { kind: 'list', items: [value] };
    const converted = value.kind === 'scalar' && !first ? SCALAR_CONVERSIONS.get(name)?.(value) : undefined;
    return converted ?? unknown(`its lookup_options convert it to ${type}`);
  }

  /** The scope digs for itself, so its answer is wrapped in the keys again. */
  variable(variable: HieraVariable): Plain {
    const given = this.#scope(variable);
    if (given === undefined) return unknown(`it interpolates %{${[variable.name, ...variable.keys].join('.')}}`);
    return variable.segments.reduceRight<Plain>(
      (inner, key) => ({ kind: 'hash', entries: new Map([[key, inner]]) }),
      typeof given === 'string' ? scalar(given) : { kind: 'list', items: given.map(scalar) },
    );
  }
}

function resultOf(
  lookup: Lookup<Plain>,
  key: string,
  merge: string | undefined,
): ReturnType<Hiera['lookup']>['result'] {
  try {
    const { value, found } = lookup.find(key, YES, { merge: merge === undefined ? undefined : scalar(merge) });
    const [fault] = lookup.faults;
    if (fault) return { status: 'unknown', reason: `Puppet fails: ${fault.message}` };
    if (found === NO) return { status: 'missing' };
    const reason = unknownIn([value])?.reason;
    return reason
      ? { status: 'unknown', reason }
      : { status: 'found', value: toHieraValue(value as KnownShape<Plain>) };
  } catch (error) {
    if (!(error instanceof TooLarge)) throw error;
    return { status: 'unknown', reason: 'the value is too large' };
  }
}

/** They go past what is unseen only where the user has confirmed that it changes nothing. */
export function plainLookups(
  index: HieraIndex,
  confirmed: readonly AssumptionName[],
): Pick<Hiera, 'lookup' | 'options' | 'selects'> {
  const assumes = ({ name, isGuess }: Assumed): boolean => isGuess || confirmed.includes(name);
  const start = (scope: HieraScope): Lookup<Plain> => new Lookup(index, new PlainDomain(scope, assumes));
  return {
    selects(source, scope) {
      const when = start(scope).selects(source, YES);
      return when === undefined ? undefined : when === YES;
    },
    options(key, scope = () => undefined) {
      const { merge, convertTo } = start(scope).optionsOf(key, YES)[0]!.value;
      return {
        merge: merge?.strategy ?? 'first',
        hasMergeOptions: Boolean(merge?.knockoutPrefix || merge?.sortsArrays || merge?.mergesHashArrays),
        convertTo: convertTo?.type,
        certain: merge !== undefined && (!convertTo || convertTo.type !== undefined),
      };
    },
    lookup(key, scope, merge) {
      const lookup = start(scope);
      const result = resultOf(lookup, key, merge);
      const [search] = lookup.searches;
      const layers = (search?.consulted ?? []).map(({ layer, when }) => ({
        layer,
        certain: layer.kind === 'entry' && when === YES,
      }));
      return { layers, merge: merge ?? search?.strategy ?? 'first', result };
    },
  };
}

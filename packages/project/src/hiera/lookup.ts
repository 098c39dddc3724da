import type { DataNode } from '../yaml/model.ts';
import { parseInterpolation, splitKey } from './interpolation.ts';
import type { Hiera, HieraLayer, HieraLookup, HieraScope, HieraValue, MergeStrategy } from './model.ts';

/** How many values and characters one lookup may produce, so that keys which interpolate each other end. */
const LOOKUP_BUDGET = 2_000_000;
const NESTED_LOOKUP_COST = 200;
const MAX_NESTED_LOOKUPS = 100;

type HieraHash = { readonly [key: string]: HieraValue };

class Unknown extends Error {}

const isHash = (value: HieraValue | undefined): value is HieraHash =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const unique = (values: readonly HieraValue[]): HieraValue[] => [
  ...new Map(values.map((each) => [JSON.stringify(each), each])).values(),
];
const flatten = (value: HieraValue): HieraValue[] => (Array.isArray(value) ? value.flatMap(flatten) : [value]);

function deepMerge(low: HieraValue | undefined, high: HieraValue): HieraValue {
  if (Array.isArray(low) && Array.isArray(high)) return unique([...low, ...high]);
  if (!isHash(low) || !isHash(high)) return high ?? low ?? null;
  const merged = Object.entries(high).map(([key, value]) => [
    key,
    deepMerge(Object.hasOwn(low, key) ? low[key] : undefined, value),
  ]);
  return { ...low, ...Object.fromEntries(merged) };
}

/** `values` runs from the highest priority down. */
function mergeValues(values: readonly HieraValue[], merge: MergeStrategy): HieraValue {
  if (merge === 'unique') return unique(values.flatMap(flatten));
  if (merge === 'first' || values.length === 1) return values[0]!;
  if (merge === 'deep') return values.reduce((high, low) => deepMerge(low, high));
  if (!values.every(isHash)) throw new Unknown('a hash merge meets a value that is no hash, which Puppet refuses');
  return values.reduce((high, low) => ({ ...low, ...high }));
}

export class Lookup {
  readonly #hiera: Hiera;
  readonly #scope: HieraScope;
  readonly #pending = new Set<string>();
  #budget = LOOKUP_BUDGET;

  constructor(hiera: Hiera, scope: HieraScope) {
    this.#hiera = hiera;
    this.#scope = scope;
  }

  run(key: string, given?: MergeStrategy): HieraLookup {
    const [root = key, ...keys] = splitKey(key) ?? [];
    const options = this.#hiera.options(root);
    const merge = given ?? options.merge;
    const layers = this.#layers(root, merge);
    if (this.#pending.has(root)) throw new Unknown(`${root} interpolates itself`);
    if (this.#pending.size > MAX_NESTED_LOOKUPS) throw new Unknown('its interpolations are nested too deeply');
    this.#pending.add(root);
    try {
      const nodes = layers.map(({ layer, certain }) => {
        if (layer.kind === 'opaque') throw new Unknown(layer.reason);
        if (!certain) throw new Unknown(`it depends on whether ${layer.source.via.text} selects its file`);
        return layer.entry.value;
      });
      if (nodes.length === 0) return { layers, merge, result: { status: 'missing' } };
      if (!given && !options.certain) throw new Unknown('its lookup_options are not the same for every node');
      if (!given && options.hasMergeOptions && nodes.length > 1) throw new Unknown('its deep merge has options');
      let value: HieraValue | undefined = mergeValues(
        nodes.map((node) => this.#value(node)),
        merge,
      );
      for (const step of keys) {
        value =
          typeof value === 'object' && value && Object.hasOwn(value, step) ? (value as HieraHash)[step] : undefined;
      }
      return { layers, merge, result: value === undefined ? { status: 'missing' } : { status: 'found', value } };
    } catch (error) {
      if (!(error instanceof Unknown)) throw error;
      return { layers, merge, result: { status: 'unknown', reason: error.message } };
    } finally {
      this.#pending.delete(root);
    }
  }

  #layers(key: string, merge: MergeStrategy): { layer: HieraLayer; certain: boolean }[] {
    const layers: { layer: HieraLayer; certain: boolean }[] = [];
    let isSet = false;
    for (const layer of this.#hiera.layers(key)) {
      const isDefault = (layer.kind === 'entry' ? layer.source.level : layer.level)?.isDefault;
      if (isSet && (merge === 'first' || isDefault)) break;
      const selected = layer.source ? this.#hiera.selects(layer.source, this.#scope) : undefined;
      if (selected === false) continue;
      const certain = selected === true && layer.kind === 'entry';
      layers.push({ layer, certain });
      isSet ||= certain && (merge === 'first' || !isDefault);
    }
    return layers;
  }

  #spend(cost: number): void {
    if ((this.#budget -= cost) < 0) throw new Unknown('the value is too large');
  }

  #value(node: DataNode): HieraValue {
    this.#spend(1);
    if (node.kind === 'unknown') throw new Unknown(`the value is not plain data: ${node.reason}`);
    if (node.kind === 'list') return node.items.map((item) => this.#value(item));
    if (node.kind === 'scalar') return typeof node.value === 'string' ? this.#interpolate(node.value) : node.value;
    return Object.fromEntries(
      [...node.entries.values()].map(({ name, value }) => [this.#interpolate(name), this.#value(value)]),
    );
  }

  #interpolate(text: string): HieraValue {
    let result = '';
    for (const part of parseInterpolation(text)) {
      let value: HieraValue | undefined;
      if (typeof part === 'string') value = part;
      else if (part.kind === 'invalid') throw new Unknown(part.message);
      else if (part.kind === 'variable') value = this.#scope(part.variable);
      else {
        this.#spend(NESTED_LOOKUP_COST);
        const { result: inner } = this.run(part.key);
        if (inner.status === 'unknown') throw new Unknown(inner.reason);
        value = inner.status === 'found' ? inner.value : '';
        if (part.kind === 'alias') return value;
      }
      if (value === undefined || (typeof value === 'object' && value !== null))
        throw new Unknown(`it interpolates ${text}`);
      const piece = String(value ?? '');
      this.#spend(piece.length);
      result += piece;
    }
    return result;
  }
}

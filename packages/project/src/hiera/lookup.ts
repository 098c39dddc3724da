// The one lookup: the order of the search, interpolation, merging and conversion, over the values of any domain.
import { groupBy } from '@pplint/base/collections';
import type { Location } from '../model.ts';
import { matchRegex } from '../ruby/regex.ts';
import type { DataNode, DataScalar } from '../yaml/model.ts';
import { isInconvertible } from './conversions.ts';
import type { Condition, HieraDomain, Option } from './domain.ts';
import { parseInterpolation, segmentsOf } from './interpolation.ts';
import { type Merge, Merger, type Part } from './merge.ts';
import type {
  Assumed,
  HieraIndex,
  HieraInterpolation,
  HieraLayer,
  HieraLevel,
  HieraSource,
  MergeStrategy,
} from './model.ts';
import {
  chooseOptions,
  FIRST,
  type KeyOptions,
  mergeRefusal,
  type OptionsEntry,
  readMerge,
  unreadableOptions,
} from './options.ts';
import { type Blame, type Found, type HieraFault, Reading } from './reading.ts';
import { type Selected, Selector } from './selection.ts';

const MAX_NESTED_LOOKUPS = 100;

/** A layer that a search came to. It has a value if it is a file that is known to be read. */
export interface Consulted<Value> extends Selected<HieraLayer> {
  readonly hit?: { readonly value: Value };
}

/** The search for one root key. */
export interface KeySearch<Value> {
  readonly key: string;
  strategy: MergeStrategy;
  readonly consulted: Consulted<Value>[];
  /** Set if something unseen may give the key: the unknown that stands for its value. */
  unseen?: Value;
  /** No file that the node reads has the key, and it is only supposed that unseen data does. */
  isLacking?: boolean;
  /** What it took for granted on the way. */
  assumed: readonly Assumed[];
}

export interface FindOptions<Value> {
  /** As for `lookup()`. It overrides `lookup_options`. */
  readonly merge?: Value | undefined;
  /** The caller has a value for a key that is not set, so nothing unseen needs to have it. */
  readonly hasDefault?: boolean | undefined;
}

const levelOf = (layer: HieraLayer): HieraLevel | undefined =>
  layer.kind === 'entry' ? layer.source.level : layer.level;

const placeOf = (layer: HieraLayer): Location | undefined =>
  layer.kind === 'entry'
    ? { path: layer.source.path, start: layer.entry.key.start, end: layer.entry.key.end }
    : undefined;

export class Lookup<Value> {
  /** In the order in which they began, so that the first is for the key that was asked for. */
  readonly searches: KeySearch<Value>[] = [];
  readonly #reading: Reading<Value>;
  readonly #index: HieraIndex;
  /** The keys being looked up, and the texts being interpolated again. */
  readonly #pending: string[] = [];
  #isReadingOptions = false;

  constructor(index: HieraIndex, domain: HieraDomain<Value>) {
    this.#index = index;
    this.#reading = new Reading(domain);
  }

  get faults(): readonly HieraFault[] {
    return this.#reading.faults;
  }

  /** A key that may dig, as `users.alice.uid` does. */
  find(key: string, when: Condition, options: FindOptions<Value> = {}): Found<Value> {
    const { merge } = options;
    const reading = this.#reading;
    const blame = { at: undefined };
    const refusal = merge === undefined ? undefined : mergeRefusal(reading, merge);
    if (refusal) return { value: reading.fail(blame, refusal, when), found: reading.logic.always };
    return this.#find(key, when, blame, options);
  }

  /** Under which lookups search the file; undefined if that is anyone's guess. */
  selects(source: HieraSource, within: Condition): Condition | undefined {
    const { logic } = this.#reading;
    const all = [...this.#select([{ source }], within)].map(({ when }) => when);
    const known = all.reduce<Condition>((any, when) => logic.or(any, when ?? logic.never), logic.never);
    return known !== logic.always && all.includes(undefined) ? undefined : known;
  }

  /** Those of the layers that the node may search. */
  maySearch<Layer extends { readonly source?: HieraSource }>(layers: readonly Layer[]): Iterable<Selected<Layer>> {
    return this.#select(layers, this.#reading.logic.always);
  }

  /** The options that hold for a root key, under each condition. A default hierarchy has its own. */
  optionsOf(key: string, when: Condition, isDefault = false): Option<KeyOptions<Value>>[] {
    const { logic } = this.#reading;
    const layers = this.#isReadingOptions ? [] : this.#index.optionLayers(key);
    const own = layers.filter(({ source }) => source.level.isDefault === isDefault);
    const entries: OptionsEntry<Value>[] = [];
    const wasReadingOptions = this.#isReadingOptions;
    this.#isReadingOptions = true;
    let isKnown = true;
    for (const [rank, { layer, when: selected }] of [...this.#select(own, when)].entries()) {
      const here = logic.and(when, selected ?? logic.never);
      // Of two names that are the same once interpolated, the later counts.
      const fitting = new Map<string, OptionsEntry<Value>>();
      for (const entry of layer.entries) {
        const name = this.#reading.stringOf(this.#read(entry.key, layer.source.path, here));
        const fits = name?.startsWith('^') ? matchRegex(name, key) : name === undefined ? undefined : name === key;
        if (fits === null || fits === false) continue;
        if (!fits || selected === undefined) isKnown = false;
        else
          fitting.set(name!, {
            name: name!,
            rank,
            when: selected,
            value: this.#read(entry.value, layer.source.path, here),
          });
      }
      entries.push(...fitting.values());
    }
    this.#isReadingOptions = wasReadingOptions;
    if (!isKnown) return [{ when: logic.always, value: unreadableOptions() }];
    return chooseOptions(this.#reading, entries, key).filter((option) => logic.overlap(option.when, when));
  }

  #select<Layer extends { readonly source?: HieraSource }>(
    layers: readonly Layer[],
    when: Condition,
  ): Generator<Selected<Layer>> {
    return new Selector(this.#reading, this.#index, when).select(layers);
  }

  #find(key: string, when: Condition, blame: Blame, options: FindOptions<Value> = {}): Found<Value> {
    const reading = this.#reading;
    const { logic, domain } = reading;
    const [root, ...keys] = segmentsOf(key) ?? [];
    if (typeof root !== 'string') {
      const message = `'${key}' is no key: its parts are joined with single dots, and one that holds a dot is quoted`;
      return { value: reading.fail(blame, message, when), found: logic.always };
    }
    const search: KeySearch<Value> = { key: root, strategy: 'first', consulted: [], assumed: [] };
    this.searches.push(search);
    const all = root === 'lookup_options' ? [] : this.#index.layers(root);
    const isPassed = (layer: HieraLayer): layer is HieraLayer & { kind: 'opaque'; assumed: Assumed } =>
      layer.kind === 'opaque' && layer.assumed !== undefined && domain.assumes(layer.assumed, root);
    const layers = all.filter((layer): boolean => !isPassed(layer));
    const result =
      layers.length === 0 ? reading.nothing() : this.#findAmong(search, layers, key, keys, when, blame, options.merge);
    if (layers.length === all.length) return result;

    const isSettled = !logic.overlap(logic.without(logic.always, result.found), when);
    const last = isSettled && search.strategy === 'first' ? search.consulted.at(-1)?.layer : undefined;
    const passed = (last ? all.slice(0, all.indexOf(last)) : all).filter(isPassed);
    search.assumed = passed.map(({ assumed }) => assumed);
    const filler = isSettled || options.hasDefault ? undefined : passed.find(({ assumed }) => assumed.fillsGaps);
    if (!filler) return result;
    search.isLacking = result.found === logic.never;
    return reading.orElse(result, when, () => ({
      value: (search.unseen = domain.unknown(filler.reason)),
      found: logic.always,
    }));
  }

  /** `keys` are those that `key` digs for. */
  #findAmong(
    search: KeySearch<Value>,
    layers: readonly HieraLayer[],
    key: string,
    keys: readonly (string | number)[],
    when: Condition,
    blame: Blame,
    given: Value | undefined,
  ): Found<Value> {
    const reading = this.#reading;
    const { logic } = reading;
    const inHierarchy = (isDefault: boolean, merge: Merge | undefined, here: Condition): Found<Value> => {
      const own = layers.filter((layer) => (levelOf(layer)?.isDefault ?? false) === isDefault);
      const { value, found } = this.#search(search, own, merge, here);
      if (found === logic.never) return reading.nothing();
      const part = reading.dig(value, keys, logic.and(here, found), blame);
      return { value: part.value, found: logic.and(found, part.found) };
    };
    const withOptions = (
      isDefault: boolean,
      within: Condition,
      find: (options: KeyOptions<Value>, when: Condition) => Found<Value>,
    ): Found<Value> =>
      reading.join(
        this.optionsOf(search.key, within, isDefault).map((it) => ({
          when: it.when,
          value: find(it.value, logic.and(within, it.when)),
        })),
      );
    const hasDefault = levelOf(layers.at(-1)!)?.isDefault;
    const byDefault = (rest: Condition): Found<Value> =>
      hasDefault ? withOptions(true, rest, ({ merge }, here) => inHierarchy(true, merge, here)) : reading.nothing();

    return this.#once(key, when, blame, () =>
      withOptions(false, when, ({ merge, convertTo }, here) => {
        const own = inHierarchy(false, given === undefined ? merge : readMerge(reading, given), here);
        const result = reading.orElse(own, here, byDefault);
        if (!convertTo || result.found === logic.never) return result;
        return {
          ...result,
          value: this.#convert(search, layers, result.value, convertTo, logic.and(here, result.found)),
        };
      }),
    );
  }

  /** Puppet refuses a key or text that needs its own value. */
  #once(name: string, when: Condition, blame: Blame, compute: () => Found<Value>): Found<Value> {
    const reading = this.#reading;
    const pending = this.#pending;
    const found = reading.logic.always;
    if (pending.length > MAX_NESTED_LOOKUPS) return { value: reading.domain.beyond('recursion'), found };
    if (pending.includes(name)) {
      // A text is data, which a message must not quote.
      const [first = 'this value', ...through] = pending
        .slice(pending.indexOf(name))
        .flatMap((it) => (it.includes('%{') ? [] : `'${it}'`));
      const message = `${first} interpolates itself${through.length > 0 ? ` through ${through.join(' and ')}` : ''}`;
      return { value: reading.fail(blame, message, when), found };
    }
    pending.push(name);
    const result = compute();
    pending.pop();
    return result;
  }

  #convert(
    search: KeySearch<Value>,
    layers: readonly HieraLayer[],
    value: Value,
    { type, options }: NonNullable<KeyOptions<Value>['convertTo']>,
    when: Condition,
  ): Value {
    const { domain, logic } = this.#reading;
    if (type === undefined) return domain.unknown('its lookup_options are not known');
    const isSet = (): boolean =>
      [...this.#select(layers, when)].some((it) => it.layer.kind === 'entry' && it.when === logic.always);
    // What is unseen may lack the key, and a default is not converted.
    if (search.unseen !== undefined && !isSet()) return value;
    return this.#reading.map(value, when, (option, here) => {
      if (!isInconvertible(domain.shapeOf(option), type)) return domain.convert(option, type, options);
      const { layer } = search.consulted.find((it) => it.hit && logic.overlap(it.when!, here))!;
      return this.#reading.fail({ at: placeOf(layer) }, `convert_to cannot make ${type} of this value`, here);
    });
  }

  #search(
    search: KeySearch<Value>,
    layers: readonly HieraLayer[],
    merge: Merge | undefined,
    when: Condition,
  ): Found<Value> {
    const { domain, logic } = this.#reading;
    const isFirst = merge?.strategy === 'first';
    const parts: (Part<Value> & Selected<HieraLayer>)[] = [];
    let reason: string | undefined;
    let rest = logic.always;
    if (layers.length > 0) search.strategy = (merge ?? FIRST).strategy;
    for (const selected of this.#select(layers, when)) {
      const { layer } = selected;
      const open = logic.and(rest, selected.when ?? logic.always);
      if (!logic.overlap(open, when)) continue;
      if (layer.kind === 'opaque' || selected.when === undefined || !merge) {
        search.consulted.push(selected);
        if (layer.kind === 'opaque') reason ??= layer.reason;
        else if (merge) reason ??= `it depends on whether ${layer.source.via.text} selects its file`;
        else reason ??= 'its merge is not known';
        if (isFirst) break;
        continue;
      }
      const { source, entry } = layer;
      const value = this.#read(entry.value, source.path, logic.and(when, open));
      search.consulted.push({ ...selected, hit: { value } });
      parts.push({
        ...selected,
        value,
        found: open,
        at: placeOf(layer),
      });
      if (isFirst) rest = logic.without(rest, open);
      if (!logic.overlap(rest, when)) break;
    }
    if (reason !== undefined) return { value: (search.unseen = domain.unknown(reason)), found: logic.always };
    if (parts.length === 0) return this.#reading.nothing();
    if (!isFirst) return this.#merge(parts, merge!, when);
    const value = domain.choose(parts.map((part) => ({ when: part.found, value: part.value })));
    return { value, found: logic.without(logic.always, rest) };
  }

  /** Hiera merges the files of each level, then the levels of each layer, and then the layers. The order shows. */
  #merge(parts: readonly (Part<Value> & Selected<HieraLayer>)[], merge: Merge, when: Condition): Found<Value> {
    const merger = new Merger(this.#reading, merge);
    const levels = [...groupBy(parts, ({ layer }) => levelOf(layer)!)].map(([level, files]) => ({
      ...merger.fold(files, files[0]!.isOnePlace ?? false, when),
      level,
    }));
    const layers = [...groupBy(levels, ({ level }) => level.module).values()].map((own) =>
      merger.fold(own, this.#index.isOnlyLevel(own[0]!.level), when),
    );
    return levels[0]!.level.isDefault ? layers[0]! : merger.fold(layers, false, when);
  }

  #read(node: DataNode, path: string, when: Condition): Value {
    const expand = (text: string, { start, end }: DataScalar): Value =>
      this.#interpolate(text, when, { at: { path, start, end } });
    return this.#reading.domain.read(node, path, expand);
  }

  #interpolate(text: string, when: Condition, blame: Blame): Value {
    const reading = this.#reading;
    if (!text.includes('%{')) return reading.scalar(text);
    const pieces: Value[] = [];
    for (const part of parseInterpolation(text)) {
      if (typeof part === 'string') {
        pieces.push(reading.scalar(part));
        continue;
      }
      const own = { written: text.slice(part.start, part.end), ...blame };
      const value = this.#valueOf(part, when, own);
      if (part.kind === 'alias') return value;
      pieces.push(reading.map(value, when, (option, here) => this.#piece(option, here, own)));
    }
    return reading.domain.concatenate(pieces);
  }

  /** What an interpolation gives is interpolated in turn. */
  #piece(value: Value, when: Condition, blame: Blame): Value {
    const reading = this.#reading;
    const { kind } = reading.domain.shapeOf(value);
    if (kind === 'list' || kind === 'hash')
      return reading.domain.unknown(`it interpolates ${reading.kindOf(value)}, whose text depends on Ruby's version`);
    const text = reading.stringOf(value);
    if (!text?.includes('%{')) return value;
    const again = (): Found<Value> => ({ value: this.#interpolate(text, when, blame), found: when });
    return this.#once(text, when, blame, again).value;
  }

  #valueOf(part: HieraInterpolation, when: Condition, blame: Blame): Value {
    const reading = this.#reading;
    const { domain, logic } = reading;
    domain.spend(1);
    if (part.kind === 'invalid') return reading.fail({ ...blame, isUnset: !part.fails }, part.message, when);
    if (part.kind !== 'variable') {
      const empty = (): Found<Value> => ({ value: reading.scalar(''), found: logic.always });
      return reading.orElse(this.#find(part.key, when, blame), when, empty).value;
    }
    const { variable } = part;
    const value = domain.variable(variable);
    const isImpossible = domain.shapeOf(value).kind === 'unknown' && !variable.isPlausible;
    const unset = isImpossible ? when : logic.and(when, domain.isUnset(variable));
    if (unset !== logic.never) {
      const failed = reading.fail({ ...blame, isUnset: true }, `the variable '${variable.name}' is not set`, unset);
      if (unset === when) return failed;
    }
    return reading.variable(variable, when, blame, { value });
  }
}

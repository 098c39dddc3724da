// Which data files a lookup searches, and in what order.
import { matchRegex } from '../ruby/regex.ts';
import type { Condition, Option } from './domain.ts';
import type { HieraBinding, HieraIndex, HieraPath, HieraSource, HieraVariable, Wanted } from './model.ts';
import { fill, type Filled, matcherOf } from './path-pattern.ts';
import type { Reading } from './reading.ts';

export interface Selected<Layer> {
  readonly layer: Layer;
  /** Under which it is searched; undefined if that is anyone's guess. */
  readonly when: Condition | undefined;
  /** Its level has no other place to search. */
  readonly isOnePlace?: boolean;
}

type Placed = { readonly source?: HieraSource | undefined };

/** One of the values that a variable may have, and its text in a path if that is known. */
interface Spelling<Value> extends Option<Value> {
  readonly isUnknown: boolean;
  readonly text: string | undefined;
}

/** The answers of `wantedBy`, each under the first of its layers. */
const WANTED = new WeakMap<Placed, readonly Wanted[]>();

/** For each variable on which all the files of one path depend, what they need of it. */
function wantedBy(layers: readonly Placed[]): readonly Wanted[] {
  const sources = layers.map(({ source }) => source!);
  const { bindings, level } = sources[0]!;
  // Known values may share out the folders of a deep path in another way, but the last keeps its end.
  const isDeep =
    bindings.length > 1 && sources.some((source) => source.bindings.some(({ value }) => value.includes('/')));
  const endsOf = (value: string): string[] => value.split('/').map((_, start, parts) => parts.slice(start).join('/'));
  const wanted = bindings.slice(isDeep ? -1 : 0).flatMap(({ variable }): Wanted | [] => {
    const values = sources.flatMap((source) => source.bindings.find((it) => it.variable === variable)?.value ?? []);
    if (values.length < sources.length) return [];
    return { variable, values: new Set(isDeep ? values.flatMap(endsOf) : values), patterns: [] };
  });
  const patterns = sources.flatMap(({ pattern }) => pattern ?? []);
  if (patterns.length === sources.length) wanted.push({ variable: level.matchesOn!, values: new Set(), patterns });
  return wanted;
}

export class Selector<Value> {
  readonly #reading: Reading<Value>;
  readonly #index: HieraIndex;
  readonly #within: Condition;
  readonly #variables = new Map<HieraVariable, Value>();

  constructor(reading: Reading<Value>, index: HieraIndex, within: Condition) {
    this.#reading = reading;
    this.#index = index;
    this.#within = within;
  }

  /** Those that may be searched. It reads a level's variables only once the caller asks for that level. */
  *select<Layer extends Placed>(layers: readonly Layer[]): Generator<Selected<Layer>> {
    const { logic } = this.#reading;
    for (let start = 0, end = 1; start < layers.length; start = end++) {
      const via = layers[start]!.source?.via;
      while (via && layers[end]?.source?.via === via) end++;
      const selected = via ? this.#via(via, layers.slice(start, end)) : [{ layer: layers[start]!, when: undefined }];
      for (const it of selected) if (it.when === undefined || logic.overlap(it.when, this.#within)) yield it;
    }
  }

  #variable(variable: HieraVariable, root?: { readonly value: Value }): Value {
    const reading = this.#reading;
    const blame = { at: undefined };
    if (root) return reading.variable(variable, this.#within, blame, root);
    if (!this.#variables.has(variable)) this.#variables.set(variable, reading.variable(variable, this.#within, blame));
    return this.#variables.get(variable)!;
  }

  #textOf(value: Value): string | undefined {
    const { domain } = this.#reading;
    return domain.shapeOf(value).kind === 'scalar' ? this.#reading.stringOf(domain.concatenate([value])) : undefined;
  }

  #via<Layer extends Placed>(via: HieraPath, layers: readonly Layer[]): Selected<Layer>[] {
    const { logic, domain } = this.#reading;
    const { mapped } = via;
    if (!mapped) {
      if (!WANTED.has(layers[0]!)) WANTED.set(layers[0]!, wantedBy(layers));
      if (WANTED.get(layers[0]!)!.some((wanted) => domain.rulesOut(wanted))) return [];
      return this.#place(via, layers, (variable) => this.#variable(variable), logic.always);
    }
    return this.#reading.optionsOf(this.#variable(mapped.list), this.#within).flatMap((option: Option<Value>) => {
      const shape = domain.shapeOf(option.value);
      if (shape.kind === 'scalar' && (shape.value ?? '') === '') return [];
      const isItem = shape.kind === 'scalar' || (shape.kind === 'unknown' && shape.isString);
      const items = shape.kind === 'list' ? shape.items : [isItem ? option.value : domain.unknown('an item')];
      return items.flatMap((value) => {
        const valueOf = (variable: HieraVariable): Value =>
          this.#variable(variable, variable.name === mapped.item && !variable.topScope ? { value } : undefined);
        const selected = this.#place(via, layers, valueOf, option.when);
        return items.length === 1 ? selected : selected.map((it) => ({ ...it, isOnePlace: false }));
      });
    });
  }

  #place<Layer extends Placed>(
    via: HieraPath,
    layers: readonly Layer[],
    valueOf: (variable: HieraVariable) => Value,
    when: Condition,
  ): Selected<Layer>[] {
    const filled = fill(via, (variable) => this.#textOf(valueOf(variable)));
    if (!filled) return [];
    const hasOnePath = layers[0]!.source!.level.paths.length === 1;
    if (filled.holes.length > 0 || via.kind === 'tree' || layers[0]!.source!.pattern !== undefined) {
      const isOnePlace = hasOnePath && via.kind !== 'glob';
      const conditionOf = this.#conditions(via, filled, valueOf);
      return layers.map((layer) => ({ layer, when: conditionOf(layer.source!), isOnePlace }));
    }
    const paths = this.#index.filesAt(via, filled.text);
    const named = paths.length > 1 ? layers : layers.filter(({ source }) => source!.path === paths[0]);
    const byPath = new Map(named.map((layer) => [layer.source!.path, layer]));
    const isOnePlace = hasOnePath && paths.length === 1;
    return paths.flatMap((path) => (byPath.has(path) ? { layer: byPath.get(path)!, when, isOnePlace } : []));
  }

  #conditions(
    via: HieraPath,
    filled: Filled,
    valueOf: (variable: HieraVariable) => Value,
  ): (source: HieraSource) => Condition | undefined {
    const { logic } = this.#reading;
    let match: ReturnType<typeof matcherOf> | undefined;
    const spellings = new Map<HieraVariable, readonly Spelling<Value>[]>();
    return (source) => {
      let all = logic.always;
      let isGuess = !source.exact;
      for (const binding of source.bindings) {
        const { variable } = binding;
        if (!spellings.has(variable)) spellings.set(variable, this.#spellingsOf(valueOf(variable)));
        const holds = this.#spells(spellings.get(variable)!, binding, source);
        if (holds === logic.never) return holds;
        if (holds === undefined) isGuess = true;
        else all = logic.and(all, holds);
      }
      const fits = source.pattern === undefined || this.#fits(source.level.matchesOn!, source.pattern);
      if (fits === false) return logic.never;
      if (source.exact) return isGuess || !fits ? undefined : all;
      return !source.isFarFetched && (match ??= matcherOf(via, filled))(source.path) ? undefined : logic.never;
    };
  }

  #fits(variable: HieraVariable, pattern: string): boolean | undefined {
    if (this.#reading.domain.rulesOut({ variable, values: new Set(), patterns: [pattern] })) return false;
    const text = this.#textOf(this.#variable(variable));
    const match = text === undefined ? undefined : matchRegex(pattern, text);
    return match === undefined ? undefined : match !== null;
  }

  #spellingsOf(whole: Value): Spelling<Value>[] {
    return this.#reading.optionsOf(whole, this.#within).map(({ when, value }) => {
      const isUnknown = this.#reading.domain.shapeOf(value).kind === 'unknown';
      return { when, value, isUnknown, text: this.#textOf(value) };
    });
  }

  #spells(
    options: readonly Spelling<Value>[],
    { variable, value: text }: HieraBinding,
    source: HieraSource,
  ): Condition | undefined {
    const { logic, domain } = this.#reading;
    let any = logic.never;
    let isUnanimous = true;
    for (const option of options) {
      const known = option.text === text ? logic.always : logic.never;
      const holds = option.isUnknown && !source.isFarFetched ? domain.spells(option.value, text, variable) : known;
      if (holds === undefined) return undefined;
      isUnanimous &&= holds === logic.always;
      any = logic.or(any, logic.and(option.when, holds));
    }
    return isUnanimous ? logic.always : any;
  }
}

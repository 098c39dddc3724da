// Which data files a lookup searches, and in what order.
import type { Condition, Option } from './domain.ts';
import type { HieraIndex, HieraPath, HieraSource, HieraVariable } from './model.ts';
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
    if (!mapped) return this.#place(via, layers, (variable) => this.#variable(variable), logic.always);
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
    if (filled.holes.length > 0) {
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
    return (source) => {
      let all = logic.always;
      let isGuess = !source.exact;
      for (const { variable, value } of source.bindings) {
        const holds = this.#spells(valueOf(variable), value, source);
        if (holds === logic.never) return holds;
        if (holds === undefined) isGuess = true;
        else all = logic.and(all, holds);
      }
      if (source.exact) return isGuess ? undefined : all;
      return !source.isFarFetched && (match ??= matcherOf(via, filled))(source.path) ? undefined : logic.never;
    };
  }

  #spells(value: Value, text: string, source: HieraSource): Condition | undefined {
    const { logic, domain } = this.#reading;
    let any = logic.never;
    let isUnanimous = true;
    for (const option of this.#reading.optionsOf(value, this.#within)) {
      const isUnknown = domain.shapeOf(option.value).kind === 'unknown' && !source.isFarFetched;
      const known = !isUnknown && this.#textOf(option.value) === text ? logic.always : logic.never;
      const holds = isUnknown ? domain.spells(option.value, text, source) : known;
      if (holds === undefined) return undefined;
      isUnanimous &&= holds === logic.always;
      any = logic.or(any, logic.and(option.when, holds));
    }
    return isUnanimous ? logic.always : any;
  }
}

// The values and conditions of one finished evaluation, for a comparison.
import { capitalize } from '@pplint/analysis';
import { type Condition, NEVER } from '../logic/condition.ts';
import { describeCondition } from '../logic/describe.ts';
import { type Prints, printsOf } from '../prints/prints.ts';
import { labeller } from '../values/labels.ts';
import { printReference, printValue, toData } from '../values/print.ts';
import { MAY, mayBe } from '../values/types.ts';
import {
  Choice,
  Collected,
  Hash,
  isKnown,
  type Labeller,
  List,
  type Option,
  Reference,
  Sensitive,
  Text,
  type Title,
  Unknown,
  type Value,
} from '../values/value.ts';
import type { Collector, Query } from '../world/records.ts';
import { withoutEndSlash } from '../world/table.ts';
import type { World } from '../world/world.ts';
import type { Case, Pieces, Shown, When } from './model.ts';

function hasSensitive(value: Value): boolean {
  if (value instanceof List) return value.items.some(hasSensitive);
  if (value instanceof Hash) return [...value.entries.values()].some(hasSensitive);
  return value instanceof Choice ? value.options.some((it) => hasSensitive(it.value)) : value instanceof Sensitive;
}

function printQuery(query: Query, print: (value: Value) => string): string {
  if ('left' in query) return `${printQuery(query.left, print)} ${query.kind} ${printQuery(query.right, print)}`;
  return 'name' in query ? `${query.name} ${query.kind} ${print(query.value)} ` : query.kind === 'all' ? '' : '… ';
}

export class View {
  readonly prints: Prints;
  readonly label: Labeller;

  constructor(readonly world: World) {
    this.prints = printsOf(world.universe);
    this.label = labeller(world.project);
  }

  keyOf(type: string, title: Title): string {
    if (typeof title !== 'string') return `${type}\0${this.prints.of(title)}`;
    return `${type} ${type === 'file' ? withoutEndSlash(title) : title}`;
  }

  referenceOf(type: string, title: Title): string {
    return printReference(type, title, this.label);
  }

  /** As Puppet code, a collector too. */
  readonly textOf = (value: Value): string => {
    if (!(value instanceof Collected)) return printValue(value, this.label);
    const { type, isExported, query } = value.collector as Collector;
    const [open, close] = isExported ? ['<<|', '|>>'] : ['<|', '|>'];
    return `${capitalize(type)} ${open} ${printQuery(query, this.textOf)}${close}`;
  };

  when(condition: Condition): When {
    const { world, prints, label } = this;
    return {
      get print() {
        return prints.ofCondition(condition);
      },
      get text() {
        const { conditions, alive } = world;
        return conditions.implies(alive, condition) ? undefined : describeCondition(conditions, condition, label);
      },
    };
  }

  /** The same cases, whether it was an `if` or a selector that chose. The options' conditions exclude each other. */
  casesOf(options: readonly Option[]): Case[] {
    const { world, prints } = this;
    const { conditions } = world;
    const byValue = new Map<string, Option>();
    const add = ({ when, value }: Option): void => {
      if (when === NEVER || (world.alive !== NEVER && !world.isPossible(when))) return;
      if (value instanceof Choice)
        return value.options.forEach((it) => add({ when: conditions.and(when, it.when), value: it.value }));
      const print = prints.of(value);
      byValue.set(print, { when: conditions.or(byValue.get(print)?.when ?? NEVER, when), value });
    };
    options.forEach(add);
    return Array.from(byValue.values(), ({ when, value }) => ({
      when: byValue.size > 1 ? this.when(when) : undefined,
      shown: value === undefined ? undefined : this.show(value),
    }));
  }

  show(value: Value): Shown {
    const isText = typeof value === 'string' || value instanceof Text || value instanceof Unknown;
    const shapeOf = (): Shown['shape'] => this.#shapeOf(value);
    return {
      print: this.prints.of(value),
      text: printValue(value, this.label),
      value: toData(value),
      isKnown: isKnown(value),
      isSet: value instanceof Unknown ? !mayBe(value, MAY.undef) : !(value instanceof Choice),
      isSensitive: hasSensitive(value),
      pieces: isText ? this.#piecesOf(value) : undefined,
      get shape() {
        return shapeOf();
      },
    };
  }

  #shapeOf(value: Value): Shown['shape'] {
    const of = (outside: string, parts: readonly Value[]): Shown['shape'] => ({
      outside,
      parts: parts.map((part) => this.show(part)),
    });
    if (value instanceof List) return of(`list ${value.items.length}`, value.items);
    if (value instanceof Reference) return of(value.type, [value.title]);
    if (value instanceof Sensitive) return of('sensitive', [value.value]);
    if (!(value instanceof Hash) || !value.plainKeys) return undefined;
    const keys = [...value.entries.keys()].sort();
    return of(
      JSON.stringify(keys),
      keys.map((key) => value.entries.get(key)),
    );
  }

  #piecesOf(value: Value): Pieces {
    if (typeof value !== 'object') return [String(value ?? '')];
    if (value instanceof Text) return value.parts.flatMap((part) => this.#piecesOf(part));
    const print = this.prints.of(value);
    if (!(value instanceof Choice)) return [{ print, label: printValue(value, this.label) }];
    const branches = value.options.map((it) => ({ when: this.when(it.when), pieces: this.#piecesOf(it.value) }));
    return [{ print, branches }];
  }
}

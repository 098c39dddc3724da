import {
  baseTypeOf,
  type DataNode,
  type HieraDomain,
  type HieraSource,
  type HieraVariable,
  type KnownShape,
  type Logic,
  type Primitive,
  type Shape,
} from '@pplint/project';
import { hostOf, mayBeNode } from '../entry-points.ts';
import type { Evaluation } from '../evaluation.ts';
import { itemAt } from '../expressions/access.ts';
import { isAssigned, readByName } from '../expressions/variables.ts';
import { newValue } from '../functions/conversions.ts';
import { ALWAYS, type Condition, NEVER, not } from '../logic/conditions.ts';
import { bounded, choose, concatenate } from '../values/choices.ts';
import { equals } from '../values/tests.ts';
import { MAY, mustBe } from '../values/types.ts';
import { Choice, DataType, Hash, List, type Option, Text, Unknown, type Value, weightOf } from '../values/value.ts';
import { fromNode, fromScalar, toScalar } from './values.ts';

/** These are set before a class's parameters are looked up. */
const EARLY_VARIABLES = /^(?:caller_)?module_name$/;

const originIn =
  (hashes: readonly Value[]): Hash['origin'] =>
  (key) =>
    hashes.find((hash): hash is Hash => hash instanceof Hash && hash.entries.has(key))?.origin?.(key);

/** The evaluator's values and variables, as Hiera needs them. A lookup reads the evaluation only by the last three methods. */
export class HieraValues implements HieraDomain<Value> {
  readonly logic: Logic;
  readonly #run: Evaluation;
  readonly #isParameter: boolean;

  constructor(run: Evaluation, isParameter: boolean) {
    const { conditions } = run;
    this.#run = run;
    this.#isParameter = isParameter;
    this.logic = {
      always: ALWAYS,
      never: NEVER,
      and: (a, b) => conditions.and(a, b),
      or: (a, b) => conditions.or(a, b),
      without: (a, b) => conditions.without(a, b),
      overlap: (a, b) => conditions.overlap(a, b),
    };
  }

  shapeOf(value: Value): Shape<Value> {
    if (value instanceof List) return { kind: 'list', items: value.items };
    if (value instanceof Hash && value.plainKeys)
      return { kind: 'hash', entries: value.entries as ReadonlyMap<Primitive, Value> };
    if (value instanceof Choice) return { kind: 'choice', options: value.options };
    const isString = value instanceof Text || (value instanceof Unknown && mustBe(value, MAY.string));
    return toScalar(value) ?? { kind: 'unknown', isString };
  }

  make(shape: KnownShape<Value>, mergedFrom: readonly Value[] = []): Value {
    if (shape.kind === 'scalar') return fromScalar(shape);
    return bounded(
      this.#run,
      shape.kind === 'list' ? new List(shape.items) : new Hash(shape.entries, originIn(mergedFrom)),
      'dataItems',
    );
  }

  read(node: DataNode, path: string, expand: Parameters<HieraDomain<Value>['read']>[2]): Value {
    const value = bounded(this.#run, fromNode(node, path, expand), 'dataItems');
    this.spend(weightOf(value) >> 3);
    return value;
  }

  unknown(): Value {
    return this.#run.unknown();
  }

  beyond(limit: 'alternatives' | 'recursion'): Value {
    return this.#run.beyond(limit);
  }

  choose(options: readonly Option[]): Value {
    return choose(this.#run, options);
  }

  concatenate(parts: readonly Value[]): Value {
    return concatenate(this.#run, parts);
  }

  itemOf(value: Value, key: string | number): Value {
    return itemAt(this.#run, value, key);
  }

  convert(value: Value, type: string, options: readonly Value[]): Value {
    const name = baseTypeOf(type);
    return newValue(this.#run, new DataType(this.#run.analysis.namedType(name), name), [value, ...options]);
  }

  spend(steps: number): void {
    this.#run.spend(steps);
  }

  variable({ name, topScope }: HieraVariable): Value {
    const run = this.#run;
    const { scope } = run;
    const isPremature = this.#isParameter && !topScope && scope.variables.has(name) && !EARLY_VARIABLES.test(name);
    if (!isPremature) return readByName(run, topScope ? `::${name}` : name);
    if (scope.container.inherits) return run.unknown();
    run.scope = scope.outer!;
    const value = readByName(run, name);
    run.scope = scope;
    return value;
  }

  /** Any other name may be a fact, or come from an ENC. */
  isUnset({ name }: HieraVariable): Condition {
    const run = this.#run;
    const className = name.slice(0, Math.max(name.lastIndexOf('::'), 0));
    if (className === '' || run.start.isAlone || run.definitions.findClass(className).status === 'unknown')
      return NEVER;
    return not(isAssigned(run, name));
  }

  spells(value: Value, text: string, source: HieraSource): Condition | undefined {
    const run = this.#run;
    const host = hostOf(run.project, source);
    if (host) return mayBeNode(run.start, host) ? undefined : NEVER;
    if (value instanceof Unknown && value.fact) value.fact.selectsData = true;
    return equals(run, value, value instanceof Unknown && /^(?:true|false)$/.test(text) ? text === 'true' : text);
  }
}

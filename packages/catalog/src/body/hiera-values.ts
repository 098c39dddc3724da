import { hidesValue } from '@pplint/analysis';
import {
  type Assumed,
  baseTypeOf,
  type DataNode,
  type HieraDomain,
  type HieraVariable,
  type KnownShape,
  type Logic,
  nameKindOf,
  type Primitive,
  type Shape,
  type Wanted,
} from '@pplint/project';
import { ALWAYS, type Condition, NEVER, not } from '../logic/condition.ts';
import { bounded, choose, concatenate } from '../values/choices.ts';
import { newValue } from '../values/conversions.ts';
import { fromNode, fromScalar, originOfMerged, toScalar } from '../values/data.ts';
import { equals } from '../values/tests.ts';
import { MAY, mustBe } from '../values/types.ts';
import { Choice, DataType, Hash, List, type Option, Text, Unknown, type Value, weightOf } from '../values/value.ts';
import { ASK, DO } from '../world/operations.ts';
import type { Frame } from './frame.ts';
import { itemAt } from './items.ts';
import type { RuntimeScope } from './scope.ts';
import { factsAlong, isAssigned, knowsOfFact, readAround, readForHiera } from './variables.ts';

/** These are set before a class's parameters are looked up. */
const EARLY_VARIABLES = /^(?:caller_)?module_name$/;

/** What version 3 offers of the code that asks: `calling_module`, `calling_class` and `calling_class_path`. */
function callerOf(frame: Frame, name: string): Value {
  const { className } = frame;
  if (className === '') return frame.unknown();
  if (name === 'calling_module') return className.split('::', 1)[0];
  return name === 'calling_class' ? className : className.replaceAll('::', '/');
}

/** The evaluator's values and variables, as Hiera needs them. A lookup reads the evaluation only from `variable` on. */
export class HieraValues implements HieraDomain<Value> {
  readonly logic: Logic;
  readonly #frame: Frame;
  readonly #isParameter: boolean;

  constructor(frame: Frame, isParameter: boolean) {
    const { conditions } = frame;
    this.#frame = frame;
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
      this.#frame,
      shape.kind === 'list'
        ? new List(shape.items)
        : new Hash(shape.entries, originOfMerged(mergedFrom.filter((it) => it instanceof Hash))),
      'dataItems',
    );
  }

  read(node: DataNode, path: string, expand: Parameters<HieraDomain<Value>['read']>[2]): Value {
    const value = bounded(this.#frame, fromNode(node, path, expand), 'dataItems');
    this.spend(weightOf(value) >> 3);
    return value;
  }

  unknown(): Value {
    return this.#frame.unknown();
  }

  beyond(limit: 'alternatives' | 'recursion'): Value {
    return this.#frame.beyond(limit);
  }

  choose(options: readonly Option[]): Value {
    return choose(this.#frame, options);
  }

  concatenate(parts: readonly Value[]): Value {
    return concatenate(this.#frame, parts);
  }

  itemOf(value: Value, key: string | number): Value {
    return itemAt(this.#frame, value, key);
  }

  convert(value: Value, type: string, options: readonly Value[]): Value {
    const name = baseTypeOf(type);
    return newValue(this.#frame, new DataType(this.#frame.analysis.namedType(name), name), [value, ...options]);
  }

  spend(steps: number): void {
    this.#frame.spend(steps);
  }

  variable({ name, topScope, keys }: HieraVariable): Value {
    const frame = this.#frame;
    if (name === 'facts') return factsAlong(frame, keys);
    if (name.startsWith('calling_') && frame.project.hiera.config()?.version === 3) return callerOf(frame, name);
    const { scope } = frame;
    const isPremature = this.#isParameter && !topScope && scope.variables.has(name) && !EARLY_VARIABLES.test(name);
    if (!isPremature) return readForHiera(frame, topScope ? `::${name}` : name);
    return frame.hasParent ? frame.unknown() : readAround(frame, name);
  }

  /** Without real facts, a name that has no class may be a fact, or come from an ENC. */
  isUnset({ name, topScope }: HieraVariable): Condition {
    const frame = this.#frame;
    if (knowsOfFact(frame, name) && !name.includes('::'))
      return frame.ask(ASK.absenceOfFact, name) ? not(isAssigned(frame, topScope ? `::${name}` : name)) : NEVER;
    const className = name.slice(0, Math.max(name.lastIndexOf('::'), 0));
    if (className === '' || frame.policy.isAlone || frame.definitions.findClass(className).status === 'unknown')
      return NEVER;
    return not(isAssigned(frame, name));
  }

  spells(value: Value, text: string, variable: HieraVariable): Condition | undefined {
    const frame = this.#frame;
    if (nameKindOf(variable))
      return this.rulesOut({ variable, values: new Set([text]), patterns: [] }) ? NEVER : undefined;
    if (value instanceof Unknown && value.fact) frame.ask(DO.noteSelector, value);
    return equals(frame, value, value instanceof Unknown && /^(?:true|false)$/.test(text) ? text === 'true' : text);
  }

  rulesOut(wanted: Wanted): boolean {
    const frame = this.#frame;
    const { name, topScope } = wanted.variable;
    if (name.includes('::') || name.startsWith('calling_')) return false;
    for (let scope: RuntimeScope | undefined = frame.scope; scope && !topScope; scope = scope.outer)
      if (scope.variables.has(name)) return false;
    if (frame.details.kind === 'main') frame.publish();
    return frame.ask(ASK.rulesOut, { wanted, isAtTop: topScope || frame.scope.isAtTop });
  }

  assumes({ name, isGuess, fillsGaps }: Assumed, key: string): boolean {
    const { policy, project } = this.#frame;
    // Private data exists to give secrets, and what the repository has for one is often just a stand-in, such as ''.
    if (fillsGaps && !isGuess && hidesValue(key)) return false;
    return policy.unseen !== 'doubted' || project.isConfirmed(name);
  }
}

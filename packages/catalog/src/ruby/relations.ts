// The `autorequire`, `autosubscribe`, `autobefore` and `autonotify` of a module's resource type.
import { perObject } from '@pplint/base/collections';
import type { ResourceType } from '@pplint/project';
import {
  argumentsOf,
  callsIn,
  firstArgumentOf,
  hashOf,
  isCallOf,
  literalOf,
  type RubyCall,
  type RubyNode,
  statementsOf,
} from '@pplint/project/ruby';
import type { Frame } from '../body/frame.ts';
import { type Computed, isKnown, List, UNSURE, type Value } from '../values/value.ts';
import type { Resource } from '../world/container.ts';
import { returnable } from './blocks.ts';
import { interpret } from './interpret.ts';
import { exported, own } from './mutation.ts';
import { HostObject, type Message } from './objects.ts';
import { load, type Plugin } from './plugin.ts';
import { GiveUp, type Host, type Run } from './run.ts';
import { nameIn } from './scope.ts';

export const RELATION = /\bauto(?:require|subscribe|before|notify)\b/;

/** A resource that the agent puts before this one, or after it, if the catalog has it. */
export interface Related {
  readonly type: string;
  readonly title: string;
  readonly comesAfter: boolean;
}

const ALTERS_VALUE = /^(?:munge|unmunge|aliasvalue|newvalue|defaultvalues|include|extend)$/;

/** Whether the resource holds the attribute as it is given. Most that list their values make symbols of them. */
function isKeptAsGiven(attribute: RubyCall, value: Value): boolean {
  const { options } = argumentsOf(attribute);
  const isAltering = (node: RubyNode): boolean =>
    (node.type === 'Def' && /munge|should|value/.test(node.name)) ||
    isCallOf(node, ALTERS_VALUE) ||
    (isCallOf(node, /^newvalues$/) && argumentsOf(node).positional.some(({ type }) => type !== 'RegularExpression'));
  // Of an array, a property gives only the first item.
  const isCut = value instanceof List && attribute.name === 'newproperty' && !options.has('array_matching');
  return !options.has('parent') && !options.has('boolean') && !isCut && !statementsOf(attribute).some(isAltering);
}

/** The definition of each attribute that the type's own code never assigns. */
const attributesOf = perObject(({ definition }: Plugin): Map<string | undefined, RubyCall> => {
  const byName = new Map(
    callsIn(definition, /^new(?:param|property)$/).map((call) => [literalOf(firstArgumentOf(call)), call]),
  );
  for (const call of callsIn(definition, /^\[\]=$/)) byName.delete(literalOf(firstArgumentOf(call)));
  return byName;
});

class TypeHost implements Host {
  readonly isExact = true;
  /** By the relation and the type. A later one of the same takes the place of an earlier. */
  readonly found = new Map<string, Related[]>();
  hasReadResource = false;

  constructor(
    readonly plugin: Plugin,
    readonly type: ResourceType,
    readonly resource: Resource,
  ) {}

  moveTo(): void {}

  /** `@parameters[:name].value` */
  readInstanceVariable(run: Run, variable: string): Value {
    if (variable !== 'parameters') throw new GiveUp();
    return new HostObject(({ name, values }) => {
      const value = name === '[]' ? this.#attribute(run, values[0]) : UNSURE;
      return value === UNSURE || value === undefined
        ? value
        : new HostObject((it) => (/^(?:value|should)$/.test(it.name) ? value : UNSURE));
    });
  }

  answer(run: Run, message: Message): Computed {
    const { name, values } = message;
    if (RELATION.test(name)) return this.#relate(run, message);
    if (name === 'name') return this.#attribute(run, name);
    return name === '[]' || name === 'value' || name === 'should' ? this.#attribute(run, values[0]) : UNSURE;
  }

  refuse(): void {}

  raise(): never {
    throw new GiveUp();
  }

  #relate(run: Run, { name, values, block }: Message): Computed {
    const type = nameIn(values[0])?.toLowerCase();
    if (type === undefined || !block) return UNSURE;
    const key = `${name} ${type}`;
    this.found.delete(key);
    const result = exported(run, returnable(run, block.call));
    const titles = result instanceof List ? result.items : [result];
    const comesAfter = name === 'autobefore' || name === 'autonotify';
    this.found.set(
      key,
      titles.flatMap((title) => (typeof title === 'string' ? { type, title, comesAfter } : [])),
    );
    return undefined;
  }

  #attribute(run: Run, key: Value): Computed {
    const { type, resource } = this;
    this.hasReadResource = true;
    const [namevar, second] = type.namevars;
    const name = nameIn(key) === 'name' && namevar !== undefined && !second ? namevar : nameIn(key);
    const attribute = attributesOf(this.plugin).get(name);
    if (!attribute || resource.isOpen) return UNSURE;
    let value = resource.get(name!) ?? (name === namevar ? resource.get('name') : undefined);
    if (value === undefined && type.hasTitlePatterns) return UNSURE;
    if (value === undefined && name === namevar) value = resource.title;
    const fallback =
      value === undefined ? statementsOf(attribute).find((node) => isCallOf(node, /^defaultto$/)) : undefined;
    if (fallback?.block) return UNSURE;
    if (fallback) value = run.evaluate(firstArgumentOf(fallback) ?? null);
    return value === undefined || (isKnown(exported(run, value)) && isKeptAsGiven(attribute, value))
      ? own(run, value)
      : UNSURE;
  }
}

/** The Resource API has a table of types and titles, where `$name` stands for an attribute. */
function listedRelations({ definition }: Plugin, type: ResourceType, resource: Resource): Related[] {
  const { options } = hashOf(firstArgumentOf(definition)) ?? argumentsOf(definition);
  const titlesFor = (written: string | undefined): readonly Value[] => {
    if (!written?.startsWith('$')) return [written];
    const name = written.slice(1);
    const value =
      resource.get(name) ?? (type.namevars.join() === name && !type.hasTitlePatterns ? resource.title : undefined);
    return value instanceof List ? value.items : [value];
  };
  return [...options].flatMap(([relation, { value: table }]) =>
    [...((RELATION.test(relation) && hashOf(table)?.options) || [])].flatMap(([other, { value }]) =>
      (value.type === 'Array' ? value.elements : [value])
        .flatMap((written) => titlesFor(literalOf(written)))
        .flatMap((title) =>
          typeof title === 'string'
            ? { type: other.toLowerCase(), title, comesAfter: /before|notify/.test(relation) }
            : [],
        ),
    ),
  );
}

const statementsThatRelate = perObject(({ definition }: Plugin) =>
  statementsOf(definition).filter((node) => node.type === 'Call' && callsIn(node, RELATION).length > 0),
);

/** Those that can be worked out. `isSameForAll` if they are the same for every resource of the type. */
export function relationsOf(
  frame: Frame,
  plugin: Plugin,
  type: ResourceType,
  resource: Resource,
): { readonly related: readonly Related[]; readonly isSameForAll: boolean } {
  if (plugin.definition.name === 'register_type')
    return { related: listedRelations(plugin, type, resource), isSameForAll: false };
  const host = new TypeHost(plugin, type, resource);
  for (const statement of statementsThatRelate(plugin))
    interpret(frame, host, plugin.program, (run) => (load(run, plugin), run.evaluate(statement)));
  return { related: [...host.found.values()].flat(), isSameForAll: !host.hasReadResource };
}

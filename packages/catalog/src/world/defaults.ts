// Resource defaults, which reach whatever a container declares, at any depth.
import { ALWAYS, type Condition } from '../logic/condition.ts';
import { Context } from '../values/context.ts';
import {
  areSameSettings,
  type Attributes,
  NO_SETTINGS,
  onlyWhen,
  overlay,
  placeOf,
  Settings,
  withFallback,
} from '../values/settings.ts';
import { Series } from '../values/symbols.ts';
import type { Container } from './container.ts';
import type { World } from './world.ts';

/** One statement such as `File { mode => '0644' }`. */
export interface Defaults {
  readonly type: string;
  readonly settings: Settings;
  readonly when: Condition;
  readonly isAtTop: boolean;
}

/** A merge is kept for other catalogs, so it must not depend on the one that it is first made for. */
class Merging extends Context {
  protected isAlive = (): boolean => true;
  protected openSeries = (): Series => new Series(1);
  protected noteLimit = (): void => undefined;

  giveUp(): never {
    throw new Error('a merge takes no steps');
  }
}

const merging = ({ conditions, trail }: World): Context => Object.assign(new Merging(conditions, ''), { trail });

/** A main manifest that reads the node's name is evaluated for each node, and yet sets the same defaults. */
const MAX_VARIANTS = 16;

function shared(world: World, settings: Settings): Settings {
  const [first] = settings.attributes.values();
  if (!first) return settings;
  const variants = world.universe.defaultsAt(first.nameRange);
  const twin = variants.find((other) => areSameSettings(other, settings));
  if (!twin && variants.unshift(settings) > MAX_VARIANTS) variants.pop();
  return twin ?? settings;
}

export function setDefaults(world: World, container: Container, { type, settings, when }: Defaults): void {
  const context = merging(world);
  const earlier = container.defaults?.get(type) ?? NO_SETTINGS;
  const within = when === container.when ? ALWAYS : when;
  const attributes: Attributes = new Map(earlier.attributes);
  for (const [name, attribute] of settings.attributes) {
    const first = earlier.attributes.get(name);
    if (first) {
      const message = `'${name}' of ${type} has a default in this scope already`;
      const detail = { kind: 'declaration', message, help: 'keep one, or move this to a class of its own' } as const;
      const clash = world.conditions.and(world.conditions.and(when, attribute.when), first.when);
      world.suspect({ at: placeOf(attribute, attribute.nameRange), detail, when: clash, reach: when }, container);
    }
    attributes.set(
      name,
      overlay(context, onlyWhen(context, { ...attribute, how: 'default' }, within), attributes.get(name)),
    );
  }
  (container.defaults ??= new Map()).set(
    type,
    shared(world, new Settings(attributes, earlier.isOpen || settings.isOpen)),
  );
}

/** The result is the same object for every node, and for all titles of one body. */
export function withDefaults(world: World, settings: Settings, defaults: Settings): Settings {
  if (defaults === NO_SETTINGS) return settings;
  if (settings.isOpen) return withFallback(merging(world), settings, defaults);
  if (settings.attributes.size === 0) return defaults;
  if (settings.defaults !== defaults) {
    settings.withDefaults = withFallback(merging(world), settings, defaults);
    settings.defaults = defaults;
  }
  return settings.withDefaults!;
}

/** Those in force now. Those that are set later do not apply. */
export function defaultsFor(world: World, container: Container | undefined, type: string): Settings {
  for (let from = container; from; from = from.parent) {
    const defaults = from.defaults?.get(type);
    if (defaults) return withDefaults(world, defaults, defaultsFor(world, from.parent, type));
  }
  return NO_SETTINGS;
}

export function hasDefault(from: Container | undefined, type: string, name: string): boolean {
  return from !== undefined && (from.defaults?.get(type)?.attributes.has(name) || hasDefault(from.parent, type, name));
}

import { perObject } from '@pplint/base/collections';
import type { Location } from '@pplint/project';
import { type Condition, NEVER } from '../logic/condition.ts';
import { moduleNameOf } from '../prints/names.ts';
import { digestOfAll } from '../prints/prints.ts';
import { isSameValue } from '../values/same.ts';
import type { Value } from '../values/value.ts';
import { containersAround, type Resource } from '../world/container.ts';
import type { Examined } from '../world/examined.ts';
import type { Containment } from './containment.ts';
import type { Held, Setting, Shown, Source, When } from './model.ts';
import { printOfServed, servedBy, servedSettings } from './served.ts';
import { sourcesOf } from './sources.ts';
import type { View } from './view.ts';

const RELATIONSHIPS = new Set(['require', 'before', 'notify', 'subscribe']);

/** Puppet leaves a namevar out of the catalog where it is the title. */
function valuesOf({ attributes, type, title }: Resource): Map<string, Value> {
  const values = new Map<string, Value>();
  for (const [name, { value }] of attributes) {
    const isName = name === 'name' || (type.native?.namevars.length === 1 && type.native.namevars[0] === name);
    if (value !== undefined && !RELATIONSHIPS.has(name) && !(isName && isSameValue(value, title)))
      values.set(name, value);
  }
  return values;
}

/** It holds in every catalog that has the declaration. */
const kept = perObject((_examined: Examined): { print?: string } => ({}));

/** What the resources of one catalog share. */
export interface Surroundings {
  readonly view: View;
  readonly containment: Containment;
  /** Those whose content Puppet would not log. */
  readonly withheld: () => ReadonlySet<Resource>;
}

export class Declared implements Held {
  readonly declarations: Resource[] = [];
  print = '';
  readonly #around: Surroundings;
  readonly #isExport: boolean;

  /** With `isExport`, it is what the node gives to others. */
  constructor(around: Surroundings, isExport: boolean) {
    this.#around = around;
    this.#isExport = isExport;
  }

  add(resource: Resource): void {
    const { prints, world } = this.#around.view;
    const own = kept(resource.examined);
    own.print ??= digestOfAll(Array.from(valuesOf(resource), ([name, it]) => `${name} ${prints.of(it)}`).sort());
    this.declarations.push(resource);
    this.print += prints.ofCondition(this.#whenOf(resource)) + own.print;
    if (this.#isServing(resource)) this.print += printOfServed(world.project, resource.examined);
  }

  get kind(): Held['kind'] {
    const { declarations } = this;
    const isSeen = declarations.some(({ body }) => body) && !declarations.some(({ isOpen }) => isOpen);
    return isSeen && !this.#isExport ? 'container' : 'resource';
  }

  get type(): string {
    return this.#first.type.name;
  }

  get title(): Shown {
    return this.#around.view.show(this.#first.title);
  }

  get reference(): string {
    return (this.#isExport ? '@@' : '') + this.#around.view.referenceOf(this.type, this.#first.title);
  }

  get at(): Location {
    return this.#first.at;
  }

  get when(): When {
    const { view } = this.#around;
    return view.when(this.declarations.reduce((any, it) => view.world.conditions.or(any, this.#whenOf(it)), NEVER));
  }

  get hidesContent(): boolean {
    return this.declarations.some((it) => this.#around.withheld().has(it));
  }

  settings(): Map<string, Setting> {
    const { view } = this.#around;
    const all = this.declarations.map((it) => ({ when: this.#whenOf(it), values: this.#withParameters(it) }));
    const settings = new Map<string, Setting>();
    for (const name of new Set(all.flatMap(({ values }) => [...values.keys()]))) {
      const cases = view.casesOf(all.map(({ when, values }) => ({ when, value: values.get(name) })));
      if (cases.some(({ shown }) => shown)) settings.set(name, { cases });
    }
    for (const [name, setting] of this.#served(settings)) settings.set(name, setting);
    return settings;
  }

  containers(): readonly string[] {
    return this.declarations.flatMap((it) => this.#around.containment.keysAround(it));
  }

  modules(): string[] {
    return [...containersAround(this.#first.body ?? this.#first.declaredBy)].map(({ name }) => moduleNameOf(name));
  }

  *sources(attribute?: string, hint = ''): Generator<readonly Source[]> {
    const served = attribute?.startsWith('content') ? this.settings().get(attribute)?.served : undefined;
    if (served) yield served.map((path) => ({ path }));
    const each = this.declarations.map((it) =>
      sourcesOf(this.#around.view.world, it, served ? 'source' : attribute, hint),
    );
    for (let tier; (tier = each.map((sources) => sources.next())).some(({ done }) => !done);)
      yield tier.flatMap(({ value }) => (value as Source[] | undefined) ?? []);
  }

  get #first(): Resource {
    return this.declarations[0]!;
  }

  #whenOf(resource: Resource): Condition {
    return this.#isExport ? resource.when : resource.realized;
  }

  #withParameters(resource: Resource): Map<string, Value> {
    const values = valuesOf(resource);
    for (const name of resource.isOpen ? [] : (resource.body?.parameters?.keys() ?? []))
      values.set(name, resource.getBound(name));
    return values;
  }

  /** A define whose body is seen only hands an address on. */
  #isServing({ body }: Resource): boolean {
    return !body || this.#isExport;
  }

  #served(own: ReadonlyMap<string, Setting>): Map<string, Setting> {
    const { project } = this.#around.view.world;
    const paths = this.declarations.flatMap((it) => (this.#isServing(it) ? servedBy(project, it.examined) : []));
    return paths.length > 0 ? servedSettings(project, [...new Set(paths)], own) : new Map();
  }
}

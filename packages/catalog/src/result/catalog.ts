import { groupBy } from '@pplint/base/collections';
import { normalName } from '@pplint/grammar/names';
import type { HieraSource, Location } from '@pplint/project';
import type { Frame } from '../body/frame.ts';
import { selects } from '../body/hiera.ts';
import { BUDGETS } from '../budgets.ts';
import { weighAssumed } from '../checks/assumed.ts';
import { autorequires } from '../checks/autorequire.ts';
import { findCycles } from '../checks/cycles.ts';
import { faultsAmong } from '../checks/faults.ts';
import { checkFragments } from '../checks/fragments.ts';
import { conditionOf, type Links, linksOf } from '../checks/links.ts';
import { References } from '../checks/references.ts';
import { rubyRelations } from '../checks/ruby-relations.ts';
import { checkAttributeNames, checkAttributeValues, checkSources, checkWindowsPaths } from '../checks/validation.ts';
import { ALWAYS, type Condition, NEVER } from '../logic/condition.ts';
import { describeCondition } from '../logic/describe.ts';
import { labeller } from '../values/labels.ts';
import { printTitle, printValue, toData } from '../values/print.ts';
import { placeOf } from '../values/settings.ts';
import { Text, type Value } from '../values/value.ts';
import type { Resource } from '../world/container.ts';
import { chainOf, declarationOf } from '../world/describe.ts';
import { manifestsOf, type World } from '../world/world.ts';
import { inheritedBy, withReferencesFlat } from './attributes.ts';
import { coverageOf } from './coverage.ts';
import { doubtsOf, idOf } from './doubts.ts';
import { redactorOf } from './secrets.ts';
import { speltOut } from './spelt.ts';
import type * as Model from '../model.ts';

/** The checks that run only when their faults are asked for. */
const LATE_CHECKS: Partial<Record<Model.Fault['kind'], (world: World) => void>> = {
  unknownParameter: checkAttributeNames,
  attributeValue: checkAttributeValues,
  missingFile: checkSources,
  sameFile: checkWindowsPaths,
  strayFragment: checkFragments,
};

function once<Result>(compute: () => Result): () => Result {
  let result: { readonly value: Result } | undefined;
  return () => (result ??= { value: compute() }).value;
}

/** What a finished evaluation still needs in order to answer. */
export interface Means {
  /** A new one, in the scope of the node. */
  readonly frame: () => Frame;
  /** The catalog that takes nothing for granted but what the user has confirmed. */
  readonly withoutAssumptions: () => Model.Catalog | undefined;
}

/** A finished evaluation, as plain data. */
export class EvaluatedCatalog implements Model.Catalog {
  readonly #world: World;
  readonly #means: Means;
  readonly #references: () => References;
  readonly #withoutAssumptions: Means['withoutAssumptions'];
  readonly #faults = new Map<Model.Fault['kind'], readonly Model.Fault[]>();
  readonly #shown = new Map<Resource, Model.CatalogResource>();

  constructor(world: World, means: Means) {
    this.#world = world;
    this.#means = means;
    this.#withoutAssumptions = once(means.withoutAssumptions);
    this.#references = once(() => new References(world));
  }

  get entryPoint(): Model.EntryPoint {
    return this.#world.start.entryPoint;
  }

  get reached(): string[] {
    const world = this.#world;
    // Nothing is reported of a catalog that always fails or was cut short, so it covers nothing.
    return world.alive === NEVER || !world.isFinished ? [] : Array.from(world.reached, idOf);
  }

  get resources(): readonly Model.CatalogResource[] {
    return this.#resources();
  }

  resourcesOf(type: string): Model.CatalogResource[] {
    return this.#possible().flatMap((it) => (it.type.name === type ? this.#show(it) : []));
  }

  get includes(): readonly Model.Inclusion[] {
    return this.#includes();
  }

  get edges(): readonly Model.Edge[] {
    return this.#edges();
  }

  get hieraKeys(): string[] {
    return [...new Set(this.#world.usages.flatMap(({ hieraKeys }) => hieraKeys.map(({ key }) => key)))];
  }

  get hieraFiles(): string[] {
    return [...new Set(this.#world.dataHits.flatMap(({ key, path }) => (key === '' ? [] : path)))];
  }

  get templates(): string[] {
    return this.#used('templates');
  }

  get files(): string[] {
    this.faults('missingFile');
    return this.#used('files');
  }

  get manifests(): string[] {
    return [...manifestsOf(this.#world)].flatMap(({ path, dialect }) => (dialect === 'epp' ? [] : path));
  }

  get gaps(): Model.Gap[] {
    const world = this.#world;
    const titles = world.table.all.flatMap(({ title, type, at }) =>
      typeof title === 'string' ? [] : { kind: 'title' as const, subject: type.name, at },
    );
    const byPlace = [...world.gaps, ...titles].map(
      (gap) => [`${gap.kind} ${gap.subject} ${gap.at?.path} ${gap.at?.start}`, gap] as const,
    );
    return [...new Map(byPlace).values()];
  }

  get failures(): Model.Failure[] {
    const world = this.#world;
    return world.failures.flatMap(({ what: { message, at, when }, by: within }) => {
      if (message === undefined) return [];
      const text =
        typeof message === 'string' || message instanceof Text
          ? printTitle(message, labeller(world.project))
          : this.#print(message);
      const condition =
        when === ALWAYS ? undefined : describeCondition(world.conditions, when, labeller(world.project));
      return { at, chain: chainOf(world, within), message: text, condition, certain: when === ALWAYS };
    });
  }

  coverage(): Model.CatalogCoverage {
    return coverageOf(this.#world);
  }

  doubts(): Model.CatalogDoubts {
    return doubtsOf(this.#world);
  }

  declared(): Map<string, () => Model.Conditional[]> {
    const byName = groupBy(this.#possible(), ({ type, title }) =>
      type.name === 'class' ? printTitle(title, labeller(this.#world.project)) : type.name,
    );
    return new Map(Array.from(byName, ([name, all]) => [name, () => all.map((it) => this.#presenceOf(it))]));
  }

  searches(source: HieraSource): Model.Conditional | undefined {
    const world = this.#world;
    const when = selects(this.#means.frame(), source);
    if (when === undefined) return { certain: false, condition: undefined };
    return when === NEVER || (world.alive !== NEVER && !world.isPossible(when)) ? undefined : this.#conditional(when);
  }

  faults<Kind extends Model.Fault['kind']>(kind: Kind): readonly Model.FaultOf<Kind>[] {
    const world = this.#world;
    let faults = this.#faults.get(kind);
    if (!faults) {
      LATE_CHECKS[kind]?.(world);
      const suspects =
        kind === 'cycle'
          ? findCycles(world, this.#links())
          : kind === 'unresolved'
            ? this.#references().suspects
            : world.suspects;
      const ofKind = suspects.filter((suspect) => suspect.kind === kind);
      this.#faults.set(
        kind,
        (faults = faultsAmong(world, ofKind).flatMap((fault) => weighAssumed(world, fault, this.#withoutAssumptions))),
      );
    }
    return faults as readonly Model.FaultOf<Kind>[];
  }

  readonly redactor = once(() => redactorOf(this.#world, this.hieraFiles));

  readonly #links = once((): Links => {
    const { links } = this.#references();
    links.addAutomatic(this.#world, [...autorequires(this.#world), ...rubyRelations(this.#world, this.#means.frame)]);
    return links;
  });

  readonly #resources = once(() => this.#possible().map((it) => this.#show(it)));

  readonly #edges = once(() => {
    const { single, bundles } = this.#links();
    const links = [...single];
    for (const bundle of bundles) {
      if (links.length + bundle.sources.length * bundle.targets.length > BUDGETS.edges)
        this.#world.gaps.push({ kind: 'budget', subject: 'edges', at: bundle.at });
      else for (const link of linksOf(bundle)) links.push(link);
    }
    return links.flatMap((link) => {
      const { from, to, how, at } = link;
      const when = conditionOf(this.#world, link);
      return when === NEVER ? [] : { from: this.#show(from), to: this.#show(to), how, at, ...this.#conditional(when) };
    });
  });

  readonly #includes = once((): Model.Inclusion[] => {
    const world = this.#world;
    const included = world.included.map(({ by, state, what: { how, at, when } }) => ({
      from: by.name || undefined,
      to: state.name,
      how,
      at,
      when,
    }));
    const inherited = [...world.classes.values()].flatMap(({ name, body, declared }) => {
      const parent = body?.node.parent;
      if (!parent || declared === NEVER) return [];
      const at = { path: body.file.path, start: parent.start, end: parent.end };
      return { from: name, to: normalName(parent.value), how: 'inherits' as const, at, when: declared };
    });
    return [...included, ...inherited].map(({ when, ...rest }) => ({ ...rest, ...this.#conditional(when) }));
  });

  #used(what: 'templates' | 'files'): string[] {
    return [...new Set(this.#world.usages.flatMap((usage) => usage[what]))];
  }

  #possible(): Resource[] {
    return this.#world.table.all.filter(({ when }) => this.#world.alive === NEVER || this.#world.isPossible(when));
  }

  #presenceOf({ realized, when }: Resource): Model.Conditional {
    return this.#conditional(realized === NEVER ? when : realized);
  }

  #print(value: Value): string {
    return printValue(value, labeller(this.#world.project));
  }

  #conditional(when: Condition): Model.Conditional {
    const world = this.#world;
    const certain = world.conditions.implies(world.alive, when);
    return {
      certain,
      condition: certain ? undefined : describeCondition(world.conditions, when, labeller(world.project)),
    };
  }

  #attributesOf(resource: Resource): Map<string, Model.CatalogAttribute> {
    const { attributes, body, type, title } = resource;
    const shown = new Map<string, Model.CatalogAttribute>();
    const add = (name: string, given: Value, at: Location): void => {
      const value = withReferencesFlat(given);
      if (value === undefined) return;
      const spelt = (): string => speltOut(this.#world, value);
      shown.set(name, { text: this.#print(value), value: toData(value), at, spelt });
    };
    for (const [name, attribute] of [...inheritedBy(resource), ...attributes])
      add(name, attribute.value, placeOf(attribute, attribute.valueRange));
    const definition =
      type.define ?? (type.name === 'class' ? this.#world.classes.get(title as string)?.body : undefined);
    for (const { name } of definition?.parameters ?? []) {
      const binding = body?.variables.get(name);
      const declared = binding && { path: binding.path, start: binding.range.start, end: binding.range.end };
      if (declared) add(name, binding.value, shown.get(name)?.at ?? declared);
    }
    return shown;
  }

  #show(resource: Resource): Model.CatalogResource {
    let shown = this.#shown.get(resource);
    if (shown) return shown;
    const { type, title, realized, container } = resource;
    const attributes = once(() => this.#attributesOf(resource));
    shown = {
      ...declarationOf(this.#world, resource),
      ...this.#presenceOf(resource),
      type: type.name,
      title: printTitle(title, labeller(this.#world.project)),
      titleKnown: typeof title === 'string',
      form: realized === NEVER ? resource.form : 'regular',
      container: type.name !== 'class' && container.resource ? this.#show(container.resource) : undefined,
      get attributes() {
        return attributes();
      },
    };
    this.#shown.set(resource, shown);
    return shown;
  }
}

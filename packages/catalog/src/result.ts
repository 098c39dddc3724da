import { normalName } from '@pplint/grammar/common';
import type { HieraSource, Location } from '@pplint/project';
import { BUDGETS } from './budgets.ts';
import { coverageOf } from './coverage.ts';
import { selects } from './data/hiera.ts';
import { placeOf, type Resource } from './declare/resource.ts';
import type { Evaluation } from './evaluation.ts';
import { chainOf, declarationOf, judge, labeller } from './faults.ts';
import { ALWAYS, type Condition, NEVER } from './logic/conditions.ts';
import { describeCondition } from './logic/describe.ts';
import type { Mentions } from './mentions.ts';
import type * as Model from './model.ts';
import { autorequires } from './phases/autorequire.ts';
import { findCycles } from './phases/cycles.ts';
import { conditionOf, type Links, linksOf } from './phases/links.ts';
import { References } from './phases/references.ts';
import { checkAttributeNames, checkAttributeValues, checkSources, checkWindowsPaths } from './phases/validation.ts';
import { redactorOf } from './secrets.ts';
import { printTitle, printValue, toData } from './values/print.ts';
import { Text, type Value } from './values/value.ts';

/** The checks that run only when their faults are asked for. */
const LATE_CHECKS: Partial<Record<Model.Fault['kind'], (run: Evaluation) => void>> = {
  unknownParameter: checkAttributeNames,
  attributeValue: checkAttributeValues,
  missingFile: checkSources,
  sameFile: checkWindowsPaths,
};

function once<Result>(compute: () => Result): () => Result {
  let result: { readonly value: Result } | undefined;
  return () => (result ??= { value: compute() }).value;
}

/** A finished evaluation, as plain data. */
export class EvaluatedCatalog implements Model.Catalog {
  readonly #run: Evaluation;
  readonly #references: () => References;
  readonly #withOtherArguments: () => Model.Catalog | undefined;
  readonly #faults = new Map<Model.Fault['kind'], readonly Model.Fault[]>();
  readonly #shown = new Map<Resource, Model.CatalogResource>();

  /** `withOtherArguments` gives the catalog in which classes have no known defaults, if an ENC may replace those. */
  constructor(run: Evaluation, mentions: Mentions, withOtherArguments?: () => Model.Catalog | undefined) {
    this.#run = run;
    this.#withOtherArguments = once(() => withOtherArguments?.());
    this.#references = once(() => new References(run, mentions));
  }

  get entryPoint(): Model.EntryPoint {
    return this.#run.start.entryPoint;
  }

  get reached(): string[] {
    const run = this.#run;
    // Nothing is reported of a catalog that always fails or was cut short, so it covers nothing.
    return run.alive === NEVER || !run.isFinished ? [] : [...run.reached];
  }

  get resources(): readonly Model.CatalogResource[] {
    return this.#resources();
  }

  get includes(): readonly Model.Inclusion[] {
    return this.#includes();
  }

  get edges(): readonly Model.Edge[] {
    return this.#edges();
  }

  get hieraKeys(): string[] {
    return [...this.#run.hieraKeys];
  }

  get hieraFiles(): string[] {
    return [...new Set(this.#run.hieraHits.flatMap(({ key, path }) => (key === '' ? [] : path)))];
  }

  get templates(): string[] {
    return [...this.#run.templates];
  }

  get files(): string[] {
    this.faults('missingFile');
    return [...this.#run.files];
  }

  get manifests(): string[] {
    return [...this.#run.manifests].flatMap(({ path, dialect }) => (dialect === 'epp' ? [] : path));
  }

  get gaps(): Model.Gap[] {
    const run = this.#run;
    const titles = run.table.all.flatMap(({ title, type, at }) =>
      typeof title === 'string' ? [] : { kind: 'title' as const, subject: type.name, at },
    );
    const byPlace = [...run.gaps, ...titles].map(
      (gap) => [`${gap.kind} ${gap.subject} ${gap.at?.path} ${gap.at?.start}`, gap] as const,
    );
    return [...new Map(byPlace).values()];
  }

  get failures(): Model.Failure[] {
    const run = this.#run;
    return run.failures.flatMap(({ message, at, within, when }) => {
      if (message === undefined) return [];
      const text =
        typeof message === 'string' || message instanceof Text
          ? printTitle(message, labeller(run))
          : this.#print(message);
      const condition = when === ALWAYS ? undefined : describeCondition(run.conditions, when, labeller(run));
      return { at, chain: chainOf(run, within), message: text, condition, certain: when === ALWAYS };
    });
  }

  coverage(): Model.CatalogCoverage {
    return coverageOf(this.#run);
  }

  searches(source: HieraSource): Model.Conditional | undefined {
    const run = this.#run;
    const when = selects(run, source);
    if (when === undefined) return { certain: false, condition: undefined };
    return when === NEVER || (run.alive !== NEVER && !run.isPossible(when)) ? undefined : this.#conditional(when);
  }

  faults<Kind extends Model.Fault['kind']>(kind: Kind): readonly Model.FaultOf<Kind>[] {
    const run = this.#run;
    let faults = this.#faults.get(kind);
    if (!faults) {
      LATE_CHECKS[kind]?.(run);
      const suspects =
        kind === 'cycle'
          ? findCycles(run, this.#links())
          : kind === 'unresolved'
            ? this.#references().suspects
            : run.suspects;
      const ofKind = suspects.filter((suspect) => suspect.kind === kind);
      this.#faults.set(kind, (faults = judge(run, ofKind).map((fault) => this.#unlessOfDefaults(fault))));
    }
    return faults as readonly Model.FaultOf<Kind>[];
  }

  readonly redactor = once(() => redactorOf(this.#run, this.hieraFiles));

  readonly #links = once((): Links => {
    const { links } = this.#references();
    links.addAutomatic(this.#run, autorequires(this.#run));
    return links;
  });

  readonly #resources = once(() =>
    this.#run.table.all
      .filter(({ when }) => this.#run.alive === NEVER || this.#run.isPossible(when))
      .map((it) => this.#show(it)),
  );

  readonly #edges = once(() => {
    const { single, bundles } = this.#links();
    const links = [...single];
    for (const bundle of bundles) {
      if (links.length + bundle.sources.length * bundle.targets.length > BUDGETS.edges)
        this.#run.gaps.push({ kind: 'budget', subject: 'edges', at: bundle.at });
      else for (const link of linksOf(bundle)) links.push(link);
    }
    return links.flatMap((link) => {
      const { from, to, how, at } = link;
      const when = conditionOf(this.#run, link);
      return when === NEVER ? [] : { from: this.#show(from), to: this.#show(to), how, at, ...this.#conditional(when) };
    });
  });

  readonly #includes = once((): Model.Inclusion[] => {
    const run = this.#run;
    const included = run.included.map(({ by, state, how, at, when }) => ({
      from: by.name || undefined,
      to: state.name,
      how,
      at,
      when,
    }));
    const inherited = [...run.classes.values()].flatMap(({ name, body, declared }) => {
      const parent = body?.node.parent;
      if (!parent || declared === NEVER) return [];
      const at = { path: body.file.path, start: parent.start, end: parent.end };
      return { from: name, to: normalName(parent.value), how: 'inherits' as const, at, when: declared };
    });
    return [...included, ...inherited].map(({ when, ...rest }) => ({ ...rest, ...this.#conditional(when) }));
  });

  /** A fault that other arguments would avert is not proven. */
  #unlessOfDefaults(fault: Model.Fault): Model.Fault {
    const others = fault.proven ? this.#withOtherArguments()?.faults(fault.kind) : undefined;
    const stands = others?.some(({ proven, at }) => proven && at.path === fault.at.path && at.start === fault.at.start);
    return stands === false ? { ...fault, proven: false } : fault;
  }

  #print(value: Value): string {
    return printValue(value, labeller(this.#run));
  }

  #conditional(when: Condition): Model.Conditional {
    const run = this.#run;
    const certain = run.conditions.implies(run.alive, when);
    return { certain, condition: certain ? undefined : describeCondition(run.conditions, when, labeller(run)) };
  }

  #attributesOf({ attributes, body, type, title }: Resource): Map<string, Model.CatalogAttribute> {
    const shown = new Map<string, Model.CatalogAttribute>();
    const add = (name: string, value: Value, at: Location): void => {
      if (value !== undefined) shown.set(name, { text: this.#print(value), value: toData(value), at });
    };
    for (const [name, attribute] of attributes) add(name, attribute.value, placeOf(attribute, attribute.valueRange));
    const definition =
      type.define ?? (type.name === 'class' ? this.#run.classes.get(title as string)?.body : undefined);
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
      ...declarationOf(this.#run, resource),
      ...this.#conditional(realized === NEVER ? resource.when : realized),
      type: type.name,
      title: printTitle(title, labeller(this.#run)),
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

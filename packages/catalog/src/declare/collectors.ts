import type { Collector as CollectorNode, Expression } from '@pplint/grammar';
import { normalName } from '@pplint/grammar/common';
import type { Location } from '@pplint/project';
import type { Evaluation } from '../evaluation.ts';
import { evaluate } from '../expressions/evaluate.ts';
import { ALWAYS, type Condition, NEVER, not } from '../logic/conditions.ts';
import type { Container } from '../scope.ts';
import { itemsOf, testOptions } from '../values/choices.ts';
import { equals, isMember } from '../values/tests.ts';
import { Choice, Collected, List, type Option, type Reference, type Value } from '../values/value.ts';
import { evaluateAttributes } from './attributes.ts';
import { amend } from './overrides.ts';
import type { Resource, Settings } from './resource.ts';

type Query = (resource: Resource) => Condition;

export interface Collector {
  readonly type: string;
  readonly isExported: boolean;
  readonly query: Query;
  readonly settings: Settings;
  readonly when: Condition;
  readonly at: Location;
  readonly collected: Option<Resource>[];
  /** How many resources of the type it has looked at. */
  seen: number;
}

/** One argument of `realize`. */
export interface Realization {
  readonly target: Reference;
  readonly when: Condition;
  readonly at: Location;
  readonly by: Container;
}

const isNamed = (name: string, tag: string): boolean =>
  name === tag || (name.includes(tag) && name.split('::').includes(tag));

/** What a class's unknown arguments could change is its parameters, and hardly its tags. */
const mayMatch = (run: Evaluation, { type }: Resource): Condition => (type.name === 'class' ? NEVER : run.unsure());

function ownTag(run: Evaluation, resource: Resource, tag: string): Condition {
  const { type, title } = resource;
  if (isNamed(type.name, tag) || (typeof title === 'string' && isNamed(title.toLowerCase(), tag))) return ALWAYS;
  const tags = resource.get('tag');
  let tagged = resource.isOpen ? mayMatch(run, resource) : NEVER;
  if (tags === undefined && !resource.extraTags) return tagged;
  for (const { when, value } of itemsOf(run, new List([tags, ...(resource.extraTags ?? [])]), ALWAYS)) {
    const holds =
      typeof value === 'string' ? (isNamed(value.toLowerCase(), tag) ? ALWAYS : NEVER) : equals(run, value, tag);
    tagged = run.conditions.or(tagged, run.conditions.and(when, holds));
  }
  return tagged;
}

/** A resource also has the tags of what declared it. */
function hasTag(run: Evaluation, resource: Resource | undefined, tag: Value): Condition {
  if (tag instanceof Choice) return testOptions(run, tag, (option) => hasTag(run, resource, option));
  if (typeof tag !== 'string') return run.unsure();
  const lower = tag.toLowerCase();
  let tagged = NEVER;
  for (; resource && tagged !== ALWAYS; resource = (resource.body?.parent ?? resource.container).resource) {
    tagged = run.conditions.or(tagged, ownTag(run, resource, lower));
  }
  return tagged;
}

function hasValue(run: Evaluation, resource: Resource, name: string, wanted: Value, orHolds: boolean): Condition {
  if (name === 'title') return equals(run, resource.title, wanted);
  if (resource.isOpen && !resource.attributes.has(name)) return mayMatch(run, resource);
  const test = (value: Value): Condition => {
    if (value instanceof Choice) return testOptions(run, value, test);
    return orHolds && value instanceof List ? isMember(run, wanted, value) : equals(run, value, wanted);
  };
  return test(resource.get(name));
}

function compileQuery(run: Evaluation, node: Expression | undefined): Query {
  if (!node) return () => ALWAYS;
  if (node.type === 'Parenthesized') return compileQuery(run, node.expression);
  if (node.type !== 'Binary') return () => run.unsure();
  const { operator, left } = node;
  if (operator === 'and' || operator === 'or') {
    const [first, second] = [compileQuery(run, left), compileQuery(run, node.right)];
    return (resource) => run.conditions[operator](first(resource), second(resource));
  }
  const name = evaluate(run, left);
  const wanted = evaluate(run, node.right);
  if (typeof name !== 'string') return () => run.unsure();
  if (operator === '!=') return (resource) => not(hasValue(run, resource, name, wanted, false));
  return (resource) => (name === 'tag' ? hasTag(run, resource, wanted) : hasValue(run, resource, name, wanted, true));
}

export function evaluateCollector(run: Evaluation, node: CollectorNode): Value {
  if (node.resourceType.type !== 'TypeName') return run.unknown();
  const type = normalName(node.resourceType.value);
  const collector: Collector = {
    type,
    isExported: node.exported,
    query: compileQuery(run, node.query),
    settings: evaluateAttributes(run, node.attributes),
    when: run.path,
    at: run.locate({ start: node.start, end: node.queryRange.end }),
    collected: [],
    seen: 0,
  };
  run.collectors.push(collector);
  if (node.exported && run.definitions.findType(type).native) {
    run.gaps.push({ kind: 'exported', subject: type, at: collector.at });
    run.table.of(type).vague.push({ title: undefined, when: run.path });
  } else if (node.exported) {
    run.gap('exported', type, run.path, collector.at);
  }
  return new Collected(collector);
}

function realize(run: Evaluation, resource: Resource, when: Condition): void {
  const realized = run.conditions.or(resource.realized, when);
  if (realized === resource.realized) return;
  resource.realized = realized;
  if (resource.type.define) run.queue.push(resource);
}

function collect(run: Evaluation, collector: Collector): void {
  const { conditions } = run;
  const resources = run.table.types.get(collector.type)?.resources ?? [];
  run.spend(resources.length - collector.seen);
  for (; collector.seen < resources.length; collector.seen++) {
    const resource = resources[collector.seen]!;
    if (collector.isExported && resource.form !== 'exported') continue;
    const holds = collector.query(resource);
    const when = holds === NEVER ? NEVER : conditions.and(conditions.and(collector.when, resource.when), holds);
    if (when === NEVER) continue;
    collector.collected.push({ when, value: resource });
    if (resource.form !== 'regular') realize(run, resource, when);
    amend(run, resource, collector.settings, when);
  }
}

/** One round of every collector and `realize`. */
export function runCollectors(run: Evaluation): void {
  const { conditions, table } = run;
  run.path = ALWAYS;
  for (const collector of run.collectors) {
    run.file = run.project.source(collector.at.path) ?? run.file;
    run.node = collector.at;
    collect(run, collector);
  }
  for (const { target, when } of run.realizations) {
    run.spend(1);
    for (const holder of table.find(target.type, target.title)?.targets ?? []) {
      realize(run, holder.resource, conditions.and(when, holder.when));
    }
    if (typeof target.title === 'string') continue;
    const maybe = run.conditions.ask(run.named(`the title that is realized`), target.type, () => ({
      decide: () => undefined,
      describe: (holds) => (holds ? 'matches' : 'does not match'),
    }));
    for (const resource of table.types.get(target.type)?.resources ?? []) {
      if (resource.form !== 'regular')
        realize(run, resource, conditions.and(conditions.and(when, resource.when), maybe));
    }
  }
}

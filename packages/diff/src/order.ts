// Relationships are compared as edges, so it does not matter on which end one is written, or with an arrow.
import { groupBy } from '@pplint/base/collections';
import type { Held, Relation, Snapshot } from '@pplint/catalog/snapshots';
import type { Draft } from './draft.ts';
import type { AttributeChange, Value } from './model.ts';
import type { Scope } from './resources.ts';
import { onBoth, type Sides } from './side.ts';

function valueOf(relations: readonly Relation[], owner: Held | undefined): Value | null {
  if (relations.length === 0) return null;
  const isPlain = ({ when }: Relation): boolean => when.print === owner?.when.print || when.text === undefined;
  const texts = relations.map((it) => (isPlain(it) ? it.otherReference : `${it.otherReference} if ${it.when.text}`));
  return { text: texts.length === 1 ? texts[0]! : `[${texts.join(', ')}]` };
}

/** Those that the other side lacks, or has under another condition than it takes for its resource to be there. */
function onlyIn(own: Snapshot, other: Snapshot): Relation[] {
  const only: Relation[] = [];
  for (const [key, relation] of own.relations) {
    const twin = other.relations.get(key);
    if (twin?.when.print === relation.when.print) continue;
    const followsAnEnd = (it: Relation, { resources }: Snapshot): boolean =>
      it.when.text === undefined ||
      [it.owner, it.other].some((end) => resources.get(end)?.when.print === it.when.print);
    if (!twin || !followsAnEnd(relation, own) || !followsAnEnd(twin, other)) only.push(relation);
  }
  return only;
}

/** One for each resource on which a relationship that differs is written. */
export function relationDrafts(snapshots: Sides<Snapshot>, { lopsided }: Scope): Draft[] {
  const { base, head } = snapshots;
  const differing = [...onlyIn(head, base), ...onlyIn(base, head)];
  const all = onBoth(snapshots, ({ relations }) =>
    groupBy(differing.length > 0 ? relations.values() : [], ({ owner }) => owner),
  );
  let lasting: Set<string> | undefined;
  return [...groupBy(differing, ({ owner }) => owner)].flatMap(([key, relations]): Draft | [] => {
    const held = onBoth(snapshots, ({ resources }) => resources.get(key));
    const owner = held.head ?? held.base;
    const isAlone = !held.base !== !held.head;
    if (owner?.modules().some((name) => lopsided.has(name))) return [];
    // One that comes or goes with all that it contains changes the order of nothing that stays.
    if (isAlone && owner!.kind === 'container' && !(lasting ??= aroundWhatStays(snapshots)).has(key)) return [];

    const attributes = [...new Set(relations.map(({ name }) => name))].map((name): AttributeChange => {
      const named = (side: keyof Sides): Relation[] => (all[side].get(key) ?? []).filter((it) => it.name === name);
      return { name, before: valueOf(named('base'), held.base), after: valueOf(named('head'), held.head) };
    });
    const [first] = relations as [Relation];
    const sources = onBoth({ base: 'base', head: 'head' } as const, (side) => [
      relations.flatMap((it) => (all[side].get(key)?.includes(it) ? it.at : [])),
      ...(held[side]?.sources(first.name) ?? []),
    ]);
    return {
      action: !isAlone ? 'change' : held.head ? 'add' : 'remove',
      reference: owner?.reference ?? first.ownerReference,
      condition: owner?.when.text,
      doubt: isAlone || relations.some(({ isKnown }) => isKnown) ? undefined : 'what it names is not known',
      attributes,
      sources: () => sources,
      at: owner?.at ?? first.at,
    };
  });
}

/** The keys of the containers, on either side, of the resources that both have. */
function aroundWhatStays({ base, head }: Sides<Snapshot>): Set<string> {
  const lasting = [...head.resources].filter(([key, { kind }]) => kind === 'resource' && base.resources.has(key));
  return new Set(lasting.flatMap(([key, held]) => [...held.containers(), ...base.resources.get(key)!.containers()]));
}

/** A resource that leaves a class, or enters one, loses or gains the relationships of that class. */
export function containmentDrafts(snapshots: Sides<Snapshot>): Draft[] {
  const { base, head } = snapshots;
  let related: Set<string> | undefined;
  const relatedKeys = (): Set<string> =>
    (related ??= new Set(
      [...head.relations].flatMap(([key, it]) => (base.relations.has(key) ? [it.owner, it.other] : [])),
    ));
  const drafts: Draft[] = [];
  for (const [key, after] of head.resources) {
    const before = after.kind === 'resource' ? base.resources.get(key) : undefined;
    if (!before) continue;
    const held = { base: before, head: after };
    const around = onBoth(held, (it) => it.containers());
    if (around.base.length === around.head.length && around.base.every((it, at) => it === around.head[at])) continue;
    const counted = onBoth(around, (keys) => [...new Set(keys)].filter((it) => relatedKeys().has(it)).sort());
    if (String(counted.base) === String(counted.head)) continue;
    const [old, fresh] = (['base', 'head'] as const).map((side) => {
      const references = counted[side].map((it) => snapshots[side].resources.get(it)?.reference);
      return references.length > 0 ? { text: references.join(', ') } : null;
    });
    drafts.push({
      action: 'change',
      reference: after.reference,
      doubt: 'the relationships of what contains it hold for it too, so its order may change',
      attributes: [{ name: 'contained in', before: old!, after: fresh! }],
      sources: () => onBoth(held, (it) => it.sources()),
      at: after.at,
    });
  }
  return drafts;
}

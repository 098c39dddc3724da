// What is not followed on either side, and is not the same on both.
import { groupBy } from '@pplint/base/collections';
import type { Snapshot, Stop, Unseen } from '@pplint/catalog/snapshots';
import type { Draft } from './draft.ts';
import { alwaysFails, onBoth, type Sides } from './side.ts';

function onlyIn(own: readonly Unseen[], others: readonly Unseen[]): Unseen[] {
  const pool = groupBy(others, ({ print }) => print);
  return own.filter(({ print }) => !pool.get(print)?.pop());
}

export function unseenDrafts({ base, head }: Sides<Snapshot>): Draft[] {
  const only = { base: onlyIn(base.unseen, head.unseen), head: onlyIn(head.unseen, base.unseen) };
  const byName = onBoth(only, (all) => groupBy(all, ({ reference }) => reference));
  return [...new Set([...byName.head.keys(), ...byName.base.keys()])].map((reference) => {
    const own = onBoth(byName, (all) => all.get(reference));
    const { reason, when, at } = (own.head ?? own.base)![0]!;
    return {
      action: !own.base ? 'add' : own.head ? 'change' : 'remove',
      reference,
      condition: when.text,
      doubt: reason,
      attributes: [],
      sources: () => onBoth(own, (all) => all && [all.map((it) => it.at), all.map(({ at: { path } }) => ({ path }))]),
      at,
    };
  });
}

/** The calls of `fail()` that only one side gets to. A new one changes nothing where the node failed anyway. */
export function differingStops({ base, head }: Sides<Snapshot>): Sides<Stop[]> {
  const onlyOn = (own: Snapshot, other: Snapshot): Stop[] => {
    if (alwaysFails(other)) return [];
    if (alwaysFails(own)) return own.stops.filter(({ when }) => when.text === undefined).slice(-1);
    const known = new Set(other.stops.map(({ when }) => when.print));
    const stops = own.viable === other.viable ? own.stops.filter(({ kind }) => kind !== 'fail') : own.stops;
    return stops.filter(({ when }) => !known.has(when.print) && known.add(when.print));
  };
  const failing = onlyOn(head, base);
  const isMoved = ({ message }: Stop): boolean => failing.some((it) => it.message === message);
  return { base: onlyOn(base, head).filter((stop) => !isMoved(stop)), head: failing };
}

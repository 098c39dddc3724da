// Equal changes are told once, with all the nodes that get them.
import { groupBy } from '@pplint/base/collections';
import { escapeRegex } from '@pplint/base/escaping';
import type { AttributeChange, Audience, Change, Group, ResourceChange } from './model.ts';

/** The changes of some nodes that share their catalog, or of a role. */
export interface Share extends Audience {
  readonly changes: readonly ResourceChange[];
  readonly hasKnownRoles: boolean;
  /** The longest first. */
  readonly ownNames: readonly string[];
}

interface Item {
  readonly change: ResourceChange;
  readonly shares: readonly Share[];
}

const PLACEHOLDERS = ['${trusted.certname}', '${trusted.hostname}'];

/** A value that had the node's name is no longer that of any one node, so only its text stays. */
function withoutOwnNames({ change, shares }: Item): ResourceChange {
  const { ownNames } = shares[0]!;
  if (ownNames.length === 0) return change;
  const pattern = new RegExp(`(?<![a-z\\d])(?:${ownNames.map(escapeRegex).join('|')})(?![a-z\\d])`, 'gi');
  const replace = (text: string): string => text.replace(pattern, (name) => PLACEHOLDERS[name.includes('.') ? 0 : 1]!);
  const inValue = (value: AttributeChange['after']): AttributeChange['after'] =>
    value && replace(value.text) !== value.text ? { text: replace(value.text) } : value;
  return {
    ...change,
    reference: replace(change.reference),
    condition: change.condition && replace(change.condition),
    refreshes: change.refreshes.map(replace),
    attributes: change.attributes.map(({ name, before, after, diff }) => ({
      name,
      before: inValue(before),
      after: inValue(after),
      ...(diff && { diff: diff.map(replace) }),
    })),
  };
}

const isEdit = (line: string): boolean => /^[-+\\]/.test(line);

const mapAttributes = (change: ResourceChange, map: (it: AttributeChange) => AttributeChange): ResourceChange => ({
  ...change,
  attributes: change.attributes.map(map),
});

const withoutContext = (change: ResourceChange): ResourceChange =>
  mapAttributes(change, (it) => (it.diff ? { ...it, diff: it.diff.filter(isEdit) } : it));

/** A diff stands for the whole texts. */
const asShown = (change: ResourceChange): ResourceChange =>
  mapAttributes(change, (it) => (it.diff ? { ...it, before: null, after: null } : it));

/** Joins the items that `blur` makes equal. One that stays alone is left as it was. */
function fold(items: readonly Item[], blur: (item: Item) => ResourceChange): Item[] {
  const blurred = items.map((item) => ({ item, change: blur(item) }));
  return Array.from(groupBy(blurred, ({ change }) => JSON.stringify(change)).values(), (same) =>
    same.length === 1 ? same[0]!.item : { change: same[0]!.change, shares: same.flatMap(({ item }) => item.shares) },
  );
}

/** A name that all of them have, as in a list of hosts, is not the node's own. So equal ones are joined first. */
function foldAll(items: readonly Item[], blur = (change: ResourceChange): ResourceChange => change): Item[] {
  const equal = fold(items, ({ change }) => blur(change));
  return fold(equal, (item) => blur(item.shares.length === 1 ? withoutOwnNames(item) : item.change));
}

const sorted = (names: readonly string[]): string[] => [...new Set(names)].sort();

const audienceOf = (shares: readonly Audience[]): Audience => ({
  nodes: sorted(shares.flatMap(({ nodes }) => nodes)),
  roles: sorted(shares.flatMap(({ roles }) => roles)),
});

/** `all` has those without changes too. */
export function groupChanges(all: readonly Share[]): { changes: Change[]; groups: Group[] } {
  const items = foldAll(all.flatMap((share) => share.changes.map((change) => ({ change, shares: [share] }))));
  const shown = foldAll(foldAll(items.map((it) => ({ ...it, change: asShown(it.change) }))), withoutContext);
  const indexes = new Map(all.map((share, index) => [share, index]));
  const byAudience = groupBy(shown, ({ shares }) => String(shares.map((it) => indexes.get(it)).sort()));
  const groups = Array.from(byAudience.values(), (same): Group => {
    const shares = new Set(same[0]!.shares);
    const audience = audienceOf([...shares]);
    const hasRole = ({ roles }: Share): boolean => roles.some((role) => audience.roles.includes(role));
    const isWholeRoles = all.every(
      (it) => it.nodes.length === 0 || (it.hasKnownRoles && hasRole(it) === shares.has(it)),
    );
    return { ...audience, isWholeRoles, changes: same.map(({ change }) => change) };
  });
  const size = ({ nodes, roles }: Audience): number => nodes.length + roles.length / (roles.length + 1);
  return {
    changes: items.map(({ change, shares }) => ({ ...change, ...audienceOf(shares) })),
    groups: groups.sort((a, b) => size(b) - size(a)),
  };
}

// Which entry point of one revision is compared with which of the other.
import { groupBy } from '@pplint/base/collections';
import type { EntryPoint } from '@pplint/catalog';
import { onBoth, type Side, type Sides } from './side.ts';

/** A node that is new or gone lacks one side. */
export interface Pair extends Partial<Sides<EntryPoint | undefined>> {
  /** Of the nodes that share both catalogs. */
  readonly names: readonly string[];
  /** It is one host of those that its node definition takes. */
  readonly hostname?: string;
}

export const kindOf = ({ base, head }: Pair): EntryPoint['kind'] => (head ?? base)!.kind;

const namesOf = ({ name, alike = [] }: EntryPoint): string[] => [name, ...alike];

function byName({ snapshots }: Side): Map<string, EntryPoint> {
  const { entryPoints } = snapshots;
  const all = entryPoints.inOrderOfRoles(entryPoints.siteEntryPoints());
  return new Map(all.flatMap((it) => namesOf(it).map((name) => [`${it.kind} ${name}`, it])));
}

/** A host that only its data or its facts tell of was there before them, and got what Puppet gives a node of its name. */
function counterpart(name: string, known: EntryPoint, own: Side, other: Side): EntryPoint | undefined {
  if (known.kind !== 'node') return undefined;
  const { isImplied, block } = own.project.entryPoints().startOf(known);
  const isDefined = block?.node.matches.some((it) => 'value' in it && String(it.value).toLowerCase() === name);
  return (isImplied || known.factsFile) && !isDefined ? other.project.entryPoints().forNode(name) : undefined;
}

export function pairsOf(sides: Sides): Pair[] {
  const known = onBoth(sides, byName);
  const all = [...new Set([...known.head.keys(), ...known.base.keys()])].map((key) => {
    const name = key.slice(key.indexOf(' ') + 1);
    const [base, head] = [known.base.get(key), known.head.get(key)];
    return {
      name,
      base: base ?? counterpart(name, head!, sides.head, sides.base),
      head: head ?? counterpart(name, base!, sides.base, sides.head),
    };
  });
  const alike = groupBy(all, ({ base, head }) => `${base?.id}\0${head?.id}`).values();
  return Array.from(alike, (same) => ({ base: same[0]!.base, head: same[0]!.head, names: same.map((it) => it.name) }));
}

/** For a node, class or defined type that the user names. Undefined if neither side has it. */
export function pairNamed(sides: Sides, name: string): Pair | undefined {
  const pair = onBoth(sides, ({ snapshots }) => snapshots.entryPoints.findEntryPoint(name));
  return pair.base || pair.head ? { ...pair, names: [name] } : undefined;
}

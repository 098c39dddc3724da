// Whether a suspected fault is proven, likely, or too unlikely to mention. The first row of a table that applies decides.
import { groupBy } from '@pplint/base/collections';
import { soundsLikeRole, type Start } from '@pplint/project';
import { type Condition, NEVER, not } from '../logic/condition.ts';
import { findWitness, type Witness } from '../logic/proof.ts';
import type { Fault } from '../model.ts';
import { type FactInfo, Unknown } from '../values/value.ts';
import type { Suspect, World } from '../world/world.ts';

export type Verdict = 'proven' | 'likely' | 'idle';

type Table<Case> = readonly (readonly [applies: (it: Case) => boolean, verdict: Verdict])[];

const decide = <Case>(table: Table<Case>, it: Case): Verdict => table.find(([applies]) => applies(it))![1];

/** Values of facts that a node would need. */
interface Need {
  readonly kind: Suspect['kind'];
  readonly start: Start;
  readonly strength: Witness['strength'];
  /** Those that the node does not have for certain. */
  readonly facts: readonly FactInfo[];
  /** It needs an address or a domain to fail several tests, and to pass none. */
  readonly isOffNetwork: boolean;
  /** The fault is there for whichever node has them, as one in a data file or in plain text is. */
  readonly isOfAnyNode: boolean;
  /** It needs a fact not to select some Hiera file. */
  readonly avoidsData: boolean;
  /** It needs a value of a custom fact on which a Hiera level depends. */
  readonly selectsData: boolean;
  /** Those are values with which the role seems to run, such as a site or a tier that has data. */
  readonly isOfVariant: boolean;
  /** The fault is that Hiera has no value. */
  readonly lacksData: boolean;
}

const hasOwnFacts = ({ hostname, patterns }: Start): boolean => hostname !== undefined || patterns !== undefined;
const isAddress = ({ name }: FactInfo): boolean => /^networking\.(?:.+\.)?(?:ip|network)6?$/.test(name);
const isNode = ({ entryPoint }: Start): boolean => entryPoint.kind === 'node';

/** Whether the node can be taken to have the facts. */
const NEEDS: Table<Need> = [
  [({ facts }) => facts.length === 0, 'proven'],
  // A table of networks lists all that the site has.
  [({ isOffNetwork }) => isOffNetwork, 'idle'],
  // A higher level may override the value for every node that there is.
  [({ isOfAnyNode, avoidsData }) => isOfAnyNode && avoidsData, 'likely'],
  [({ isOfAnyNode }) => isOfAnyNode, 'proven'],
  // Nodes and roles are in some of the site's networks, and the data is for those. A duplicate needs no data.
  [
    ({ start, facts, kind }) => kind !== 'duplicate' && (hasOwnFacts(start) || !isNode(start)) && facts.some(isAddress),
    'idle',
  ],
  // The default of a table of addresses or host names is there for what should not happen.
  [({ strength, facts }) => strength === 'unlisted' && facts.some(({ group }) => group !== 'os'), 'idle'],
  // Only a Hiera file tells of this host, and the default node shows the same fault.
  [({ start }) => start.isImplied === true, 'idle'],
  // A role may well run in a site or tier that has data.
  [({ isOfVariant, lacksData }) => isOfVariant && !lacksData, 'likely'],
  // Data for a role or a site belongs with the classes that those nodes get, which only the default node can be.
  [
    ({ selectsData, start, strength }) =>
      selectsData && (!isNode(start) || hasOwnFacts(start) || strength === 'assumed'),
    'idle',
  ],
  // A role's own data is for the systems on which it runs.
  [({ start, lacksData }) => lacksData && (start.variables?.size ?? 0) > 0, 'likely'],
  // A node that is named, or matched by a regex, has facts that are not ours to choose.
  [({ start }) => hasOwnFacts(start), 'likely'],
  // Other node definitions may take all the names of a domain.
  [
    ({ start, facts }) => isNode(start) && !start.isAnyNode && facts.some(({ name }) => name.endsWith('.domain')),
    'likely',
  ],
  [() => true, 'proven'],
];

/** What is known of one suspect. */
interface Evidence {
  readonly proof: Suspect['proof'];
  /** How convincing the facts are under which it must happen. Undefined if it takes more than facts. */
  readonly strength: Witness['strength'] | undefined;
  /** Whether the node can have those facts. */
  readonly need: Verdict | undefined;
  /** Something that is not seen could avert it. */
  readonly isInDoubt: boolean;
  /** It happens whenever the code at fault runs. */
  readonly isInevitable: boolean;
  readonly isAlone: boolean;
  /** Whether that code can run for a plausible node, and is not followed by `fail()`. */
  readonly mayRun: () => boolean;
}

/** The facts have values that the code mentions, or only fail one test. For what Hiera lacks, only the first counts. */
const isForRealFacts = ({ strength, proof }: Evidence): boolean =>
  strength === 'named' || (strength === 'opposite' && proof !== 'named');

const FAULTS: Table<Evidence> = [
  [({ need }) => need === 'idle', 'idle'],
  [(it) => isForRealFacts(it) && it.need === 'proven' && (it.proof === 'evident' || !it.isInDoubt), 'proven'],
  [isForRealFacts, 'likely'],
  // From here on it takes facts that the code does not list, or that may not go together, or an unknown value.
  [({ isInevitable, strength, proof }) => !isInevitable && (strength === undefined || proof === 'named'), 'idle'],
  // A module need not work on the systems that it does not list.
  [({ isInevitable, strength, isAlone }) => !isInevitable && isAlone && strength !== 'assumed', 'idle'],
  [({ isInevitable }) => !isInevitable, 'likely'],
  [({ mayRun }) => !mayRun(), 'idle'],
  [({ proof }) => proof === 'evident', 'proven'],
  [() => true, 'likely'],
];

const DATA_FAULTS: readonly Fault['kind'][] = ['parameterType', 'interpolation', 'refusedLookup'];

function factsFor(world: World, goal: Condition): Witness | undefined {
  const found = findWitness(world.conditions, goal, world.alive);
  if (found !== 'gave up') return found;
  world.noteLimit('proofSteps');
  return undefined;
}

function weighNeed(
  { start, facts: ofNode, selectors }: World,
  { answers, strength }: Witness,
  isOfAnyNode: boolean,
  { kind, proof }: Suspect,
): Verdict {
  const open = answers.filter(({ atom }) => ofNode.at(atom.subject.fact!.name) instanceof Unknown);
  const selecting = open.filter(({ atom }) => atom.subject.fact!.group === 'custom' && selectors.has(atom.subject));
  const hasFile = ({ atom: { subject } }: (typeof open)[number]): boolean => {
    const { name } = subject.fact!;
    const value = selecting.find(({ atom, holds }) => holds && atom.subject === subject)?.atom.test.equals?.value;
    return value !== undefined && !soundsLikeRole(name) && start.runsWith?.(name, String(value)) === true;
  };
  const ofNetwork = groupBy(
    open.filter(({ atom }) => atom.subject.fact!.group === 'networking'),
    ({ atom }) => atom.subject,
  );
  return decide(NEEDS, {
    kind,
    start,
    strength,
    facts: open.map(({ atom }) => atom.subject.fact!),
    isOffNetwork: [...ofNetwork.values()].some((tests) => tests.length > 2 && tests.every(({ holds }) => !holds)),
    isOfAnyNode,
    avoidsData: answers.some(({ atom, holds }) => !holds && selectors.has(atom.subject)),
    selectsData: selecting.length > 0,
    isOfVariant: selecting.length > 0 && selecting.every(hasFile),
    lacksData: proof === 'named',
  });
}

/** `witness` has the facts under which it happens, or else those under which it may. */
export function weigh(
  world: World,
  suspect: Suspect,
): { readonly verdict: Verdict; readonly witness: Witness | undefined } {
  const { when, reach, proof, kind, at, within, also = within } = suspect;
  const { conditions, alive } = world;
  // No run is left for which facts could be sought.
  if (kind === 'stop') return { verdict: 'proven', witness: { answers: [], strength: 'named' } };
  // Where the class is only a part of what includes it, it answers for its own body alone.
  const isElsewhere =
    world.isPart && proof !== 'evident' && (also !== within || within.name !== world.start.entryPoint.name);
  if (isElsewhere) return { verdict: 'idle', witness: undefined };

  const forCertain = conditions.forCertain(when);
  // Code that is not seen seldom declares what `defined()` asks for, unless it is the caller's.
  const isSupposed =
    forCertain === NEVER && !world.policy.isAlone && proof !== 'evident' && !conditions.implies(reach, when);
  const certain = factsFor(world, isSupposed ? conditions.forLikely(when) : forCertain);
  const isOfData = DATA_FAULTS.includes(kind) && !/\.e?pp$/.test(at.path);
  // If all other facts end in fail(), it does not matter which the node has.
  const isOfAnyNode = isOfData || proof === 'evident' || conditions.implies(alive, when);
  let witness = certain;
  const verdict = decide(FAULTS, {
    proof,
    strength: certain?.strength,
    need: certain && weighNeed(world, certain, isOfAnyNode, suspect),
    isInDoubt:
      isSupposed ||
      proof === 'doubtful' ||
      world.hasAssumed ||
      (proof === 'named' && world.project.hiera.signsOfMoreData().length > 0),
    isInevitable: conditions.implies(reach, when),
    isAlone: world.policy.isAlone,
    mayRun() {
      if (world.failures.some(({ what }) => conditions.implies(when, what.when))) return false;
      witness ??= factsFor(world, not(conditions.forCertain(not(when))));
      return witness !== undefined && weighNeed(world, witness, proof === 'evident', suspect) !== 'idle';
    },
  });
  return { verdict, witness };
}

// All that a body can ask of its catalog, and all that it can do to it. Each call is recorded with its answer, so neither
// may refer to one catalog, and an answer should say no more than the body needs: the less it says, the more nodes share.
import { type Location, strayWith } from '@pplint/project';
import type { Budget } from '../budgets.ts';
import { type Condition, NEVER } from '../logic/condition.ts';
import type { Channel, Operation } from '../memo/trace.ts';
import { choose } from '../values/choices.ts';
import { areSameItems, isSamePlace, isSameValue } from '../values/same.ts';
import { type Binding, placeOf } from '../values/settings.ts';
import type { Unknown, Value } from '../values/value.ts';
import { evaluateClass } from './bodies.ts';
import { classState, declareClass } from './classes.ts';
import { addCollector } from './collectors.ts';
import type { Container } from './container.ts';
import { type Defaults, setDefaults } from './defaults.ts';
import { originOf, type Sought } from './origins.ts';
import { addOverride } from './overrides.ts';
import type {
  Arrow,
  ChangeInPlace,
  ClassDeclaration,
  Collector,
  DataHit,
  Declaration,
  FoundApart,
  LookupApart,
  Override,
  PrintedGap,
  Realization,
  Stop,
  Suspicion,
  Unseen,
} from './records.ts';
import {
  type AboutAttribute,
  type AboutResource,
  addResource,
  attributeNow,
  type Ensured,
  isDeclared,
  whenToEnsure,
} from './resources.ts';
import { suspectStop } from './stops.ts';
import { isTagged } from './tags.ts';
import {
  areSameChanges,
  areSameLayers,
  changesWithin,
  layersAround,
  layersOf,
  layersOfNode,
  suspectUnset,
  type UnsetRead,
} from './variables.ts';
import { rulesOut, type WantedIn } from './wanted.ts';
import type { World } from './world.ts';

/** One body's place in one catalog. */
export class Seat implements Channel<Seat> {
  constructor(
    readonly world: World,
    readonly container: Container,
  ) {}

  ask<Argument, Answer>(operation: Operation<Seat, Argument, Answer>, argument: Argument): Answer {
    return operation.perform(this, argument);
  }
}

type Perform<Argument, Answer> = (seat: Seat, argument: Argument) => Answer;
type IsSame<Answer> = (a: Answer, b: Answer) => boolean;

function operation<Argument, Answer>(
  perform: Perform<Argument, Answer>,
  isSame: IsSame<Answer> | undefined,
  isSteady: boolean,
  disturbs: boolean,
): Operation<Seat, Argument, Answer> {
  return { perform, isSame, isSteady, disturbs };
}

const question = <Argument, Answer>(
  perform: Perform<Argument, Answer>,
  isSame: IsSame<Answer> = Object.is,
): Operation<Seat, Argument, Answer> => operation(perform, isSame, false, false);

/** Its answer changes only by a `change`, so a body asks it once until then. */
const steadyQuestion = <Argument, Answer>(
  perform: Perform<Argument, Answer>,
  isSame: IsSame<Answer> = Object.is,
): Operation<Seat, Argument, Answer> => operation(perform, isSame, true, false);

const effect = <Argument>(perform: Perform<Argument, unknown>): Operation<Seat, Argument, unknown> =>
  operation(perform, undefined, false, false);

/** An effect after which steady questions may have other answers. */
const change = <Argument, Answer>(perform: Perform<Argument, Answer>): Operation<Seat, Argument, Answer> =>
  operation(perform, Object.is, false, true);

export interface Assignments {
  readonly bindings: readonly (readonly [name: string, binding: Binding])[];
  readonly failures: readonly Condition[] | undefined;
}

function assign({ container }: Seat, { bindings, failures }: Assignments): void {
  if (container.variables.size === 0) container.variables = new Map();
  const variables = container.variables as Map<string, Binding>;
  for (let index = 0; index < bindings.length; index++) variables.set(bindings[index]![0], bindings[index]![1]);
  container.failures = failures;
}

/** As a Ruby function can. Under another condition, an earlier value stands. */
function assignAtTop({ world }: Seat, [name, binding]: readonly [string, Binding]): void {
  const old = world.top.variables.get(name);
  const { conditions } = world;
  const both = old && {
    ...old,
    when: conditions.or(old.when, binding.when),
    value: choose(world, [old, { ...binding, when: conditions.without(binding.when, old.when) }]),
  };
  world.top.variables = new Map(world.top.variables).set(name, both ?? binding);
}

/** `ends` if the code that runs under `path` ends in it, and `changes` if it changes a value in place. */
function runClass(
  { world }: Seat,
  { name, path }: { readonly name: string; readonly path: Condition },
): 'ends' | 'changes' | 'returns' {
  const changes = world.changesInPlace.length;
  if (evaluateClass(world, classState(world, name), path)) return 'ends';
  return world.changesInPlace.length > changes ? 'changes' : 'returns';
}

export type ArgumentPart = { readonly name: string; readonly part: 'nameRange' | 'valueRange' };

function placeOfArgument({ container }: Seat, argument: ArgumentPart | undefined): Location {
  const resource = container.resource!;
  const attribute = argument && resource.attributes.get(argument.name)!;
  return attribute ? placeOf(attribute, attribute[argument.part]) : resource.at;
}

/** Under which the code of that module has called `fail()`. */
function failuresIn({ world }: Seat, path: string): Condition[] {
  const moduleOf = (file: string): string | undefined => world.project.moduleOf(file)?.name;
  return world.failures.flatMap(({ what }) => (moduleOf(what.at.path) === moduleOf(path) ? what.when : []));
}

function isSameFound(a: FoundApart, b: FoundApart): boolean {
  if (!a || !b) return a === b;
  return (
    a.found === b.found &&
    a.lacking === b.lacking &&
    isSameValue(a.value, b.value) &&
    areSameItems(a.assumed ?? [], b.assumed ?? [], Object.is)
  );
}

export const ASK = {
  /** False if every run under the condition ends in `fail()`. */
  isAlive: steadyQuestion(({ world }, condition: Condition) => world.isPossible(condition)),
  fact: steadyQuestion(({ world }, name: string) => world.facts.at(name), isSameValue),
  factVariable: steadyQuestion(({ world }, name: string) => world.facts.variable(name), isSameValue),
  /** Where the facts are given. The keys are joined by NUL. */
  factsAlong: steadyQuestion(({ world }, keys: string) => world.facts.along(keys.split('\0')), isSameValue),
  absenceOfFact: steadyQuestion(({ world, container }, name: string) => {
    // Arguments that are not known may give a metaparameter, which is then a variable.
    const mayBeGiven = container.resource?.isOpen && world.project.builtins().metaparameters.has(name);
    return (!mayBeGiven && world.facts.absenceOf(name)) || false;
  }),
  unassignedVariable: steadyQuestion(({ world }, name: string) => world.facts.unassigned(name), isSameValue),
  variableAround: steadyQuestion(
    ({ world, container }, name: string) => layersAround(world, container, name),
    areSameLayers,
  ),
  variableOfNode: steadyQuestion(
    ({ world, container }, name: string) => layersOfNode(world, container, name),
    areSameLayers,
  ),
  qualifiedVariable: steadyQuestion(({ world }, name: string) => layersOf(world, name), areSameLayers),
  changesWithin: question(({ world }, value: Value) => changesWithin(world, value), areSameChanges),

  isDeclared: question(({ world }, about: AboutResource) => isDeclared(world, about)),
  attribute: question(
    ({ world }, about: AboutAttribute) => attributeNow(world, about),
    (a, b) => a === b || (a !== null && b !== null && isSameValue(a, b)),
  ),
  isTagged: question(
    ({ world, container }, tag: string) => isTagged(world, container, tag),
    (a, b) => a.holds === b.holds && a.isComplete === b.isComplete,
  ),
  whenToEnsure: question(({ world }, wanted: Ensured) => whenToEnsure(world, wanted)),
  /** Whether something unseen may have declared anything. */
  isOpen: question(({ world }, _nothing: undefined) => world.open !== NEVER),
  /** Whether something unseen may have declared what is on disk. */
  isBlind: question(({ world }, _nothing: undefined) => world.blind !== NEVER),
  failuresInModuleOf: question(failuresIn, (a, b) => areSameItems(a, b, Object.is)),

  /** Where an argument of this body is written, or without one its declaration. */
  placeOfArgument: question(placeOfArgument, isSamePlace),
  originInData: question(({ world }, sought: Sought) => originOf(world, sought), isSamePlace),

  /** The role that the entry point stands for. */
  role: question(({ world }, _nothing: undefined) => world.start.role),
  /** The value that the entry point's role needs the variable to have. */
  variableOfRole: question(({ world }, name: string) => world.start.variables?.get(name)),
  mayHaveUnseenEnc: steadyQuestion(
    ({ world }, _nothing: undefined) =>
      !world.project.isConfirmed('enc') && world.project.entryPoints().mayHaveUnseenEnc(world.start),
  ),
  lookUp: question(
    ({ world, container }, lookup: LookupApart) => world.bodies.lookUp(world, container, lookup),
    isSameFound,
  ),
  rulesOut: question(({ world, container }, wanted: WantedIn) => rulesOut(world, container, wanted)),
  mayBeOtherHost: question(({ world }, key: string) => strayWith(world.project, world.start, key) !== undefined),
} as const;

export const DO = {
  declare: effect(({ world, container }, declaration: Declaration) => addResource(world, container, declaration)),
  declareClass: effect(({ world, container }, what: ClassDeclaration) => declareClass(world, container, what)),
  evaluateClass: change(runClass),
  setDefaults: effect(({ world, container }, what: Defaults) =>
    setDefaults(world, what.isAtTop ? world.top : container, what),
  ),
  override: effect(({ world, container }, what: Override) =>
    addOverride(world, { what, by: what.isAtTop ? world.top : container }),
  ),
  /** Gives the collector that the catalog knows, which after a replay is an earlier run's. */
  collect: question(({ world }, collector: Collector) => addCollector(world, collector)),
  realize: effect(({ world, container }, what: Realization) => world.realizations.push({ what, by: container })),
  relate: effect(({ world, container }, what: Arrow) => world.arrows.push({ what, by: container })),
  tag: effect(
    ({ container: { resource } }, tags: readonly Value[]) =>
      resource && (resource.extraTags = [...(resource.extraTags ?? []), ...tags]),
  ),

  /** Lets other bodies see the variables of a class, a node or the main manifest. */
  assign: change(assign),
  assignAtTop: change(assignAtTop),
  changeInPlace: change(({ world }, what: ChangeInPlace) => void world.changesInPlace.push(what)),
  /** The body may have variables that it was not seen to assign. */
  openScope: change(({ container }, _nothing: undefined) => void (container.isOpen = true)),
  /** False if the catalog passes it over. */
  fail: change(({ world, container }, stop: Stop) => {
    suspectStop(world, container, stop);
    return world.fail(stop, container);
  }),
  /** From now on the fact is known. */
  settleFact: change(({ world }, { name, value }: { readonly name: string; readonly value: string }) =>
    world.facts.settle(name, value),
  ),

  suspect: effect(({ world, container }, what: Suspicion) =>
    world.suspect(what, what.isOfCaller ? container.resource!.declaredBy : container),
  ),
  suspectUnset: effect(({ world, container }, read: UnsetRead) => suspectUnset(world, container, read)),
  gap: effect(({ world }, { kind, subject, when, at }: Unseen) => world.gap(kind, subject, when, at)),
  noteUnseen: effect(({ world }, unseen: PrintedGap) => world.printedGaps.push(unseen)),
  noteLimit: effect(({ world }, { budget, at }: { readonly budget: Budget; readonly at: Location }) =>
    world.noteLimit(budget, at),
  ),
  noteData: effect(({ world }, hits: readonly DataHit[]) => world.dataHits.push(...hits)),
  /** A Hiera level depends on the fact. */
  noteSelector: steadyQuestion(({ world }, fact: Unknown) => Boolean(world.selectors.add(fact))),
} as const;

import { enumValues, fits } from '@pplint/analysis';
import { perObject } from '@pplint/base/collections';
import { BUDGETS } from '../budgets.ts';
import { COLLECTION, NUMBER } from '../values/sorts.ts';
import { MAY, mustBe, typeOf } from '../values/types.ts';
import type { Primitive, Unknown } from '../values/value.ts';
import { ALWAYS, type Condition, NEVER } from './condition.ts';
import type { Atom, Conditions } from './conditions.ts';
import { hasRelease, isPlatformFact, type Platform, PLATFORMS } from './platforms.ts';
import { goTogether } from './related-facts.ts';

/**
 * `named`: every fact has a value that the code mentions. `opposite`: some fact only fails the one test that is made of
 * it. `unlisted`: some fact has none of the several values that the code lists. `assumed`: it needs two facts that may
 * depend on each other.
 */
const STRENGTHS = ['named', 'opposite', 'unlisted', 'assumed'] as const;
type Strength = (typeof STRENGTHS)[number];

type Facts = Map<Unknown, Primitive>;

/** Facts that make a condition true. */
export interface Witness {
  readonly strength: Strength;
  /** The answers that matter. */
  readonly answers: readonly { readonly atom: Atom; readonly holds: boolean }[];
}

const OTHER = 'other';

const platformFactOf = (subject: Unknown): keyof Platform | undefined => {
  const name = subject.fact?.name ?? '';
  return isPlatformFact(name) ? name : undefined;
};

function atomsIn(conditions: Conditions, roots: readonly Condition[]): Map<Unknown, Set<Atom>> {
  const bySubject = new Map<Unknown, Set<Atom>>();
  for (const atom of conditions.atomsIn(roots)) {
    if (atom.subject.fact) bySubject.set(atom.subject, (bySubject.get(atom.subject) ?? new Set()).add(atom));
  }
  return bySubject;
}

function candidatesFor(subject: Unknown, atoms: Iterable<Atom>): Primitive[] {
  const hints = [...atoms].flatMap(({ test }) => (test.equals ? [test.equals.value] : (test.hints?.() ?? [])));
  const values = [...new Set([...hints, ...enumValues(subject.type), OTHER, true, false])].filter(
    (value) => fits(subject.type, typeOf(value)) !== 'never',
  );
  // Without these a number, or a collection that is only asked whether it is there, could only be absent.
  return mustBe(subject, MAY.undef | NUMBER)
    ? [...values, 1]
    : mustBe(subject, MAY.undef | COLLECTION)
      ? [...values, OTHER]
      : values;
}

/** Looks for real values of the facts, so that `> 9` and `< 7`, or Ubuntu and RedHat, never count as both true. */
class Search {
  readonly #facts: Facts = new Map();
  readonly #asked: Map<Unknown, Set<Atom>>;
  readonly #all: Map<Unknown, Set<Atom>>;
  #steps = BUDGETS.proofSteps;
  #best: Witness | undefined;
  #platform = PLATFORMS[0]!;

  constructor(
    readonly conditions: Conditions,
    readonly goal: Condition,
    readonly alive: Condition,
  ) {
    this.#asked = atomsIn(conditions, [goal]);
    this.#all = atomsIn(conditions, [goal, alive]);
  }

  run(): Witness | 'gave up' | undefined {
    const subjects = [...this.#all.keys()].filter(platformFactOf);
    for (const platform of subjects.length > 0 ? PLATFORMS : PLATFORMS.slice(0, 1)) {
      this.#platform = platform;
      for (const subject of subjects) this.#facts.set(subject, platform[platformFactOf(subject)!]);
      if (this.#satisfy(this.goal, [], (answers) => this.#consider(answers))) break;
    }
    return this.#best ?? (this.#steps < 0 ? 'gave up' : undefined);
  }

  /** Calls `found` for each way to make the condition true, until it returns true. */
  #satisfy(
    condition: Condition,
    answers: Witness['answers'],
    found: (answers: Witness['answers']) => boolean,
  ): boolean {
    if (condition === NEVER || this.#steps-- < 0) return false;
    if (condition === ALWAYS) return found(answers);
    const atom = this.conditions.atomOf(condition)!;
    const { subject } = atom;
    if (!subject.fact) return false;
    if (this.#facts.has(subject)) {
      const holds = atom.test.decide(this.#facts.get(subject));
      if (holds === undefined) return false;
      return this.#satisfy(this.conditions.branch(condition, holds), [...answers, { atom, holds }], found);
    }
    for (const value of candidatesFor(subject, this.#all.get(subject)!)) {
      this.#facts.set(subject, value);
      const isDone = this.#satisfy(condition, answers, found);
      this.#facts.delete(subject);
      if (isDone) return true;
    }
    return false;
  }

  #consider(answers: Witness['answers']): boolean {
    this.#satisfy(this.alive, [], (needed) => {
      if (!this.#areReal()) return false;
      const strength = this.#strengthOf(answers, needed);
      if (!this.#best || STRENGTHS.indexOf(strength) < STRENGTHS.indexOf(this.#best.strength)) {
        this.#best = { strength, answers: this.#shown(answers, needed) };
      }
      return true;
    });
    return this.#best?.strength === 'named';
  }

  #areReal(): boolean {
    const byName = new Map(Array.from(this.#facts, ([{ fact }, value]) => [fact!.name, value]));
    return goTogether(byName, [...this.#facts.keys()].some(platformFactOf) ? this.#platform : undefined);
  }

  #strengthOf(answers: Witness['answers'], needed: Witness['answers']): Strength {
    const groups = new Map<string, Set<Unknown | 'platform'>>();
    const named = new Set<Unknown | 'platform'>();
    const refused = new Map<Unknown | 'platform', number>();
    const keyOf = (subject: Unknown): Unknown | 'platform' => (platformFactOf(subject) ? 'platform' : subject);
    for (const { atom, holds } of [...answers, ...needed]) if (holds) named.add(keyOf(atom.subject));
    for (const { atom, holds } of answers) {
      const { group, name } = atom.subject.fact!;
      const key = keyOf(atom.subject);
      const isRelease = name === 'os.release.major' && hasRelease(this.#platform, this.#facts.get(atom.subject));
      groups.set(group, (groups.get(group) ?? new Set()).add(isRelease ? 'platform' : key));
      if (!holds && atom.test.names && !named.has(key)) refused.set(key, (refused.get(key) ?? 0) + 1);
    }
    const isAssumed = [...groups.values()].some(({ size }) => size > 1) || (groups.has('custom') && groups.size > 1);
    if (isAssumed) return 'assumed';
    if (refused.size === 0) return 'named';
    return Math.max(...refused.values()) > 1 ? 'unlisted' : 'opposite';
  }

  /** A fact that is known to be one value need not be said to differ from others. */
  #shown(answers: Witness['answers'], needed: Witness['answers']): Witness['answers'] {
    const used = new Set(answers.map(({ atom }) => atom.subject));
    const positive = [...answers, ...needed].filter(
      ({ atom, holds }) => holds && atom.test.names && used.has(atom.subject) && this.#asked.has(atom.subject),
    );
    const settled = new Map(positive.map((answer) => [answer.atom.subject, answer]));
    // A match leaves open what a comparison says, and only an equality settles all.
    const isSaid = ({ subject, test }: Atom): boolean =>
      settled.has(subject) && (test.names === true || settled.get(subject)!.atom.test.equals !== undefined);
    return [...answers.filter(({ atom }) => !isSaid(atom)), ...settled.values()].reverse();
  }
}

/** Most suspects are shared by many catalogs. */
const foundIn = perObject((_conditions: Conditions) => new Map<string, ReturnType<Search['run']>>());

/** The most convincing facts under which `goal`, a condition on facts alone, holds and no `fail()` is certain. */
export function findWitness(
  conditions: Conditions,
  goal: Condition,
  alive: Condition,
): Witness | 'gave up' | undefined {
  if (goal === NEVER || alive === NEVER) return undefined;
  if (goal === ALWAYS) return { strength: 'named', answers: [] };
  const found = foundIn(conditions);
  const key = `${goal} ${alive}`;
  if (!found.has(key)) found.set(key, new Search(conditions, goal, alive).run());
  return found.get(key);
}

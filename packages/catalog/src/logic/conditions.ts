import { BUDGETS } from '../budgets.ts';
import { type Primitive, Unknown, type Value } from '../values/value.ts';
import { ALWAYS, type Condition, NEVER, not } from './condition.ts';
import { alphabetical, hashText, mix } from './hashing.ts';
import { HAS_GUESS, HAS_STAND_IN, IS_EQUALITY, Nodes, ON_FACTS, slotHash } from './nodes.ts';

/** A question about one unknown. */
export interface Test {
  /** Set if it asks whether the unknown is this very value. A yes then answers the other questions too. */
  readonly equals?: { readonly value: Primitive; /** As `==` compares it. */ readonly folded: Primitive };
  /** The answer, were the unknown this value. */
  readonly decide: (value: Value) => boolean | undefined;
  /** Values that may make it true, or false. */
  readonly hints?: () => readonly Primitive[];
  /** It singles out particular values, as `==` and `=~` do and `<` does not. */
  readonly names?: boolean;
  /** What it says of `about`, as in `is 'Debian'`. */
  readonly describe: (holds: boolean) => string;
  /** The function of the subject that it is written on, if not the subject itself. */
  readonly about?: Unknown;
  /** What the subject is compared with, where `describe` gives only a name for that. */
  readonly operand?: Value;
  /** The condition that it stands in for, which is past the limit. */
  readonly standsFor?: Condition;
}

export interface Atom {
  readonly subject: Unknown;
  readonly test: Test;
  /** Among the tests of its subject. Higher is nearer the top. */
  readonly rank: number;
  readonly hash: number;
  readonly id: number;
}

const EQUALITY_RANK = 2 ** 43;
const UNSURE_TEST: Test = { decide: () => undefined, describe: (holds) => (holds ? 'holds' : 'does not hold') };

const MAX_REMEMBERED = 2 ** 18;

/** By what the atoms are, and not by when they were made. Identity only settles a clash of hashes. */
function isAbove(a: Atom, b: Atom): boolean {
  const [first, second] = [a.subject, b.subject];
  if (first === second) return (a.rank - b.rank || a.hash - b.hash || a.id - b.id) > 0;
  return (first.rank - second.rank || first.hash - second.hash || first.id - second.id) > 0;
}

/**
 * The conditions of a whole site, as one binary decision diagram. No result depends on what was asked before: atoms are
 * ordered by their content, and the limit is on the size of a result and not on the work that a cache could spare.
 */
export class Conditions {
  readonly #nodes = new Nodes();
  /** Each elementary test, under the condition that consists of that test alone. */
  readonly #atoms = new Map<Condition, Atom>();
  /** Operands and result of recent conjunctions. */
  #results = new Int32Array(0);
  #resultMask = 0;
  /** By condition, what `forCertain` gave, plus one. */
  #certain = new Int32Array(0);
  readonly #tests = new Map<Unknown, Map<Primitive, Condition>>();
  readonly #unsure = new Map<Unknown, Condition>();
  readonly #unlikely = new Set<Condition>();
  readonly #likely = new Map<Condition, Condition>();
  readonly #standIns = new Map<Condition, Condition>();
  readonly #somewhere: Condition;

  constructor() {
    this.#somewhere = this.unsure(new Unknown('something that is not seen', undefined, 0, 0));
  }

  /** How many nodes there are. */
  get size(): number {
    return this.#nodes.size;
  }

  /** The same key gives the same condition. */
  ask(subject: Unknown, key: Primitive, create: () => Test, spelling = key): Condition {
    let tests = this.#tests.get(subject);
    if (!tests) this.#tests.set(subject, (tests = new Map()));
    let condition = tests.get(key);
    if (condition === undefined) tests.set(key, (condition = this.#addAtom(subject, create(), `${spelling}`)));
    return condition;
  }

  /** A condition of which nothing is known but what it stands for. */
  unsure(subject: Unknown): Condition {
    let condition = this.#unsure.get(subject);
    if (condition === undefined) this.#unsure.set(subject, (condition = this.#addAtom(subject, UNSURE_TEST, '')));
    return condition;
  }

  /** As `unsure`, for what seldom holds. Ask for that subject in no other way. */
  unlikely(subject: Unknown): Condition {
    const condition = this.unsure(subject);
    this.#unlikely.add(condition);
    return condition;
  }

  and(a: Condition, b: Condition): Condition {
    if (a === ALWAYS || a === b) return b;
    if (b === ALWAYS) return a;
    const result = this.#and(a, b);
    return this.#isSmall(result) ? result : this.#standInFor(result);
  }

  or(a: Condition, b: Condition): Condition {
    return not(this.and(not(a), not(b)));
  }

  /** At least `a or b`. Where that would prove nothing anyway, it is one stand-in, so that long lists stay cheap. */
  orRoughly(a: Condition, b: Condition): Condition {
    return a === ALWAYS ? a : this.or(a, this.isOnFacts(b) ? b : this.#somewhere);
  }

  without(a: Condition, b: Condition): Condition {
    return this.and(a, not(b));
  }

  /** False only if they cannot hold together. */
  overlap(a: Condition, b: Condition): boolean {
    if (a > b) return this.overlap(b, a);
    if (a === NEVER || b === NEVER || a === not(b)) return false;
    if (a === ALWAYS || a === b) return true;
    const slot = this.#slot(a, b);
    if (this.#results[slot] === a && this.#results[slot + 1] === b) return this.#results[slot + 2] !== NEVER;

    const top = this.#topOf(a, b);
    if (this.overlap(this.#given(a, top), this.#given(b, top))) return true;
    if (this.overlap(this.#unless(a, top), this.#unless(b, top))) return true;
    this.#remember(a, b, NEVER);
    return false;
  }

  implies(a: Condition, b: Condition): boolean {
    return !this.overlap(a, not(b));
  }

  /** It asks about facts and nothing else. */
  isOnFacts(condition: Condition): boolean {
    return this.#nodes.has(condition, ON_FACTS);
  }

  /** A part of it was past the limit, and is taken as unknown. */
  hasStandIn(condition: Condition): boolean {
    return this.#nodes.has(condition, HAS_STAND_IN);
  }

  /** A part of it stands for a test that could not be followed, so it may well never hold. */
  hasGuess(condition: Condition): boolean {
    return this.#nodes.has(condition, HAS_GUESS);
  }

  hashOf(condition: Condition): number {
    return this.#nodes.hashOf(condition);
  }

  /** Undefined for ALWAYS and NEVER. */
  atomOf(condition: Condition): Atom | undefined {
    return this.#atoms.get(this.#nodes.atomOf(condition));
  }

  /** What remains once the top atom is answered. */
  branch(condition: Condition, holds: boolean): Condition {
    return holds ? this.#nodes.high(condition) : this.#nodes.low(condition);
  }

  /** What the branch for a no would come to, were the answer yes. An equality then settles the other tests of its subject. */
  lowGivenTop(condition: Condition): Condition {
    return this.#given(this.#nodes.low(condition), this.#nodes.atomOf(condition));
  }

  /** Each question that the conditions ask, once. */
  atomsIn(conditions: readonly Condition[]): Set<Atom> {
    const atoms = new Set<Atom>();
    const nodes = new Set(conditions.map((condition) => condition & ~1));
    for (const node of nodes) {
      if (node === ALWAYS) continue;
      atoms.add(this.atomOf(node)!);
      nodes.add(this.branch(node, true) & ~1).add(this.branch(node, false) & ~1);
    }
    return atoms;
  }

  /** The facts under which it holds however the other questions are answered. */
  forCertain(condition: Condition): Condition {
    if (this.isOnFacts(condition)) return condition;
    if (this.#certain[condition] !== 0) return this.#certain[condition]! - 1;
    const nodes = this.#nodes;
    const atom = nodes.atomOf(condition);
    const low = this.forCertain(nodes.low(condition));
    let result = NEVER;
    if (this.isOnFacts(atom)) result = this.#node(atom, this.forCertain(nodes.high(condition)), low);
    else if (low !== NEVER) result = this.#and(this.forCertain(nodes.high(condition)), low);
    if (!this.#isSmall(result)) result = NEVER;
    this.#certain[condition] = result + 1;
    return result;
  }

  /** As `forCertain`, given that nothing unlikely holds. */
  forLikely(condition: Condition): Condition {
    if (!this.hasGuess(condition)) return this.forCertain(condition);
    let result = this.#likely.get(condition);
    if (result !== undefined) return result;
    const nodes = this.#nodes;
    const atom = nodes.atomOf(condition);
    result = this.forLikely(nodes.low(condition));
    if (this.isOnFacts(atom)) result = this.#node(atom, this.forLikely(nodes.high(condition)), result);
    else if (result !== NEVER && !this.#unlikely.has(atom))
      result = this.#and(this.forLikely(nodes.high(condition)), result);
    if (!this.#isSmall(result)) result = NEVER;
    this.#likely.set(condition, result);
    return result;
  }

  /** The facts under which it may hold. */
  possibly(condition: Condition): Condition {
    return not(this.forCertain(not(condition)));
  }

  #isSmall(condition: Condition): boolean {
    return this.#nodes.isWithin(condition, BUDGETS.conditionSize);
  }

  #standInFor(condition: Condition): Condition {
    const node = condition & ~1;
    let standIn = this.#standIns.get(node);
    if (standIn === undefined) {
      const { rank } = this.atomOf(node)!.subject;
      const subject = new Unknown('a condition that is too complex', undefined, rank, this.hashOf(node));
      this.#standIns.set(
        node,
        (standIn = this.#addAtom(subject, { ...UNSURE_TEST, standsFor: node }, '', HAS_STAND_IN | HAS_GUESS)),
      );
    }
    return standIn ^ (condition & 1);
  }

  #addAtom(subject: Unknown, test: Test, spelling: string, flags = 0): Condition {
    const rank = (test.equals ? EQUALITY_RANK : 0) - alphabetical(spelling);
    const hash = mix(subject.hash, hashText(spelling));
    const kind =
      (subject.fact ? ON_FACTS : 0) | (test.equals ? IS_EQUALITY : 0) | (test === UNSURE_TEST ? HAS_GUESS : 0);
    const id = this.#nodes.addAtom(subject.rank, hash, flags | kind);
    this.#atoms.set(id, { subject, test, rank, hash, id });
    this.#makeRoom();
    return id;
  }

  /** The higher of their top atoms. */
  #topOf(a: Condition, b: Condition): Condition {
    const nodes = this.#nodes;
    const first = nodes.atomOf(a);
    const second = nodes.atomOf(b);
    if (first === second) return first;
    const lead = nodes.compareRanks(a, b);
    if (lead !== 0) return lead > 0 ? first : second;
    return isAbove(this.#atoms.get(first)!, this.#atoms.get(second)!) ? first : second;
  }

  #and(a: Condition, b: Condition): Condition {
    if (a > b) return this.#and(b, a);
    if (a === ALWAYS || a === b) return b;
    if (a === NEVER || a === not(b)) return NEVER;
    const slot = this.#slot(a, b);
    if (this.#results[slot] === a && this.#results[slot + 1] === b) return this.#results[slot + 2]!;

    const top = this.#topOf(a, b);
    const high = this.#and(this.#given(a, top), this.#given(b, top));
    const low = this.#and(this.#unless(a, top), this.#unless(b, top));
    const result = this.#node(top, high, low);
    this.#remember(a, b, result);
    return result;
  }

  #slot(a: Condition, b: Condition): number {
    return 3 * (slotHash(a, b, 0) & this.#resultMask);
  }

  #remember(a: Condition, b: Condition, result: Condition): void {
    const slot = this.#slot(a, b);
    this.#results[slot] = a;
    this.#results[slot + 1] = b;
    this.#results[slot + 2] = result;
  }

  /** What remains of the condition if the atom, which is not below its top, holds. */
  #given(condition: Condition, atom: Condition): Condition {
    const nodes = this.#nodes;
    if (nodes.atomOf(condition) === atom) return nodes.high(condition);
    if (!nodes.has(atom, IS_EQUALITY) || nodes.compareRanks(condition, atom) !== 0) return condition;
    const { subject, test } = this.#atoms.get(atom)!;
    const equals = test.equals!;
    for (let top = this.atomOf(condition); top?.subject === subject; top = this.atomOf(condition)) {
      const holds = top.test.equals ? top.test.equals.folded === equals.folded : top.test.decide(equals.value);
      if (holds === undefined) break;
      condition = this.branch(condition, holds);
    }
    return condition;
  }

  /** What remains of the condition if the atom, which is not below its top, does not hold. */
  #unless(condition: Condition, atom: Condition): Condition {
    return this.#nodes.atomOf(condition) === atom ? this.#nodes.low(condition) : condition;
  }

  #node(atom: Condition, high: Condition, low: Condition): Condition {
    const nodes = this.#nodes;
    if (high === low || (nodes.has(atom, IS_EQUALITY) && high === this.#given(low, atom))) return low;
    const node = high & 1 ? not(nodes.intern(atom, not(high), not(low))) : nodes.intern(atom, high, low);
    this.#makeRoom();
    return node;
  }

  /** Keeps the caches in step with the nodes. */
  #makeRoom(): void {
    const { capacity } = this.#nodes;
    if (this.#certain.length === 2 * capacity) return;
    const certain = new Int32Array(2 * capacity);
    certain.set(this.#certain);
    this.#certain = certain;
    if (capacity > MAX_REMEMBERED) return;
    this.#resultMask = capacity - 1;
    this.#results = new Int32Array(3 * capacity);
  }
}

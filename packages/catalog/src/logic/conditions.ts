import { BUDGETS } from '../budgets.ts';
import { type Primitive, Unknown, type Value } from '../values/value.ts';
import { ALWAYS, type Condition, NEVER, not } from './condition.ts';
import { alphabetical, hashText, mix } from './hashing.ts';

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

const ON_FACTS = 1;
const HAS_STAND_IN = 2;
/** Its nodes have been counted, and are within the limit. */
const IS_SMALL = 4;

/** The columns of a node. `PATHS` is its size as a tree, which is quick to keep and no less than its count of nodes. */
const [HIGH, LOW, FLAGS, PATHS, HASH, MARK, COLUMNS] = [0, 1, 2, 3, 4, 5, 6];
const FIRST_CAPACITY = 256;
const MAX_REMEMBERED = 2 ** 18;

const slotHash = (a: number, b: number, c: number): number =>
  (Math.imul(a, 0x9e3779b1) ^ Math.imul(b, 0x85ebca6b) ^ Math.imul(c, 0xc2b2ae35)) >>> 6;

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
  readonly #atoms: Atom[] = [undefined!];
  #nodes = new Int32Array(FIRST_CAPACITY * COLUMNS);
  #unique = new Int32Array(2 * FIRST_CAPACITY);
  /** Operands and result of recent conjunctions. */
  #results = new Int32Array(3 * FIRST_CAPACITY);
  #resultMask = FIRST_CAPACITY - 1;
  readonly #tests = new Map<Unknown, Map<Primitive, Condition>>();
  readonly #standIns = new Map<Condition, Condition>();
  readonly #certain = new Map<Condition, Condition>();
  readonly #somewhere: Condition;
  #mark = 0;

  constructor() {
    this.#nodes[FLAGS] = ON_FACTS;
    this.#somewhere = this.unsure(new Unknown('something that is not seen', undefined, 0, 0));
  }

  /** How many nodes there are. */
  get size(): number {
    return this.#atoms.length;
  }

  /** The same key gives the same condition. */
  ask(subject: Unknown, key: Primitive, create: () => Test, spelling = key): Condition {
    let tests = this.#tests.get(subject);
    if (!tests) this.#tests.set(subject, (tests = new Map()));
    let condition = tests.get(key);
    if (condition === undefined) {
      const test = create();
      const text = String(spelling);
      const rank = (test.equals ? EQUALITY_RANK : 0) - alphabetical(text);
      const atom = { subject, test, rank, hash: mix(subject.hash, hashText(text)), id: this.size };
      tests.set(key, (condition = this.#intern(atom, ALWAYS, NEVER)));
    }
    return condition;
  }

  /** A condition of which nothing is known but what it stands for. */
  unsure(subject: Unknown): Condition {
    return this.ask(subject, '', () => UNSURE_TEST);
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

    const first = this.#atoms[a >> 1]!;
    const second = this.#atoms[b >> 1]!;
    const top = first === second || isAbove(first, second) ? first : second;
    if (this.overlap(this.#given(a, top), this.#given(b, top))) return true;
    if (this.overlap(first === top ? this.branch(a, false) : a, second === top ? this.branch(b, false) : b))
      return true;
    this.#remember(a, b, NEVER);
    return false;
  }

  implies(a: Condition, b: Condition): boolean {
    return !this.overlap(a, not(b));
  }

  /** It asks about facts and nothing else. */
  isOnFacts(condition: Condition): boolean {
    return (this.#nodes[(condition >> 1) * COLUMNS + FLAGS]! & ON_FACTS) !== 0;
  }

  /** A part of it was past the limit, and is taken as unknown. */
  hasStandIn(condition: Condition): boolean {
    return (this.#nodes[(condition >> 1) * COLUMNS + FLAGS]! & HAS_STAND_IN) !== 0;
  }

  hashOf(condition: Condition): number {
    return this.#nodes[(condition >> 1) * COLUMNS + HASH]! ^ -(condition & 1);
  }

  /** Undefined for ALWAYS and NEVER. */
  atomOf(condition: Condition): Atom | undefined {
    return this.#atoms[condition >> 1];
  }

  /** What remains once the top atom is answered. */
  branch(condition: Condition, holds: boolean): Condition {
    return this.#nodes[(condition >> 1) * COLUMNS + (holds ? HIGH : LOW)]! ^ (condition & 1);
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
    let result = this.#certain.get(condition);
    if (result !== undefined) return result;
    const atom = this.atomOf(condition)!;
    const low = this.forCertain(this.branch(condition, false));
    if (atom.subject.fact) result = this.#node(atom, this.forCertain(this.branch(condition, true)), low);
    else result = low === NEVER ? NEVER : this.#and(this.forCertain(this.branch(condition, true)), low);
    if (!this.#isSmall(result)) result = NEVER;
    this.#certain.set(condition, result);
    return result;
  }

  /** The facts under which it may hold. */
  possibly(condition: Condition): Condition {
    return not(this.forCertain(not(condition)));
  }

  #isSmall(condition: Condition): boolean {
    const row = (condition >> 1) * COLUMNS;
    const nodes = this.#nodes;
    if (nodes[row + PATHS]! <= BUDGETS.conditionSize || nodes[row + FLAGS]! & IS_SMALL) return true;
    this.#mark++;
    if (this.#count(condition >> 1, BUDGETS.conditionSize) < 0) return false;
    nodes[row + FLAGS]! |= IS_SMALL;
    return true;
  }

  /** Gives what is left of the allowance after the nodes that are not marked yet. It stops below zero. */
  #count(node: number, allowance: number): number {
    const row = node * COLUMNS;
    const nodes = this.#nodes;
    if (node === 0 || allowance < 0 || nodes[row + MARK] === this.#mark) return allowance;
    nodes[row + MARK] = this.#mark;
    return this.#count(nodes[row + LOW]! >> 1, this.#count(nodes[row + HIGH]! >> 1, allowance - 1));
  }

  #standInFor(condition: Condition): Condition {
    const node = condition & ~1;
    let standIn = this.#standIns.get(node);
    if (standIn === undefined) {
      const { rank } = this.atomOf(node)!.subject;
      standIn = this.unsure(new Unknown('a condition that is too complex', undefined, rank, this.hashOf(node)));
      this.#nodes[(standIn >> 1) * COLUMNS + FLAGS]! |= HAS_STAND_IN;
      this.#standIns.set(node, standIn);
    }
    return standIn ^ (condition & 1);
  }

  #and(a: Condition, b: Condition): Condition {
    if (a > b) return this.#and(b, a);
    if (a === ALWAYS || a === b) return b;
    if (a === NEVER || a === not(b)) return NEVER;
    const slot = this.#slot(a, b);
    if (this.#results[slot] === a && this.#results[slot + 1] === b) return this.#results[slot + 2]!;

    const first = this.#atoms[a >> 1]!;
    const second = this.#atoms[b >> 1]!;
    const top = first === second || isAbove(first, second) ? first : second;
    const high = this.#and(this.#given(a, top), this.#given(b, top));
    const low = this.#and(first === top ? this.branch(a, false) : a, second === top ? this.branch(b, false) : b);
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
  #given(condition: Condition, atom: Atom): Condition {
    let top = this.#atoms[condition >> 1];
    if (top === atom) return this.branch(condition, true);
    const { equals } = atom.test;
    while (equals && top?.subject === atom.subject) {
      const holds = top.test.equals ? top.test.equals.folded === equals.folded : top.test.decide(equals.value);
      if (holds === undefined) break;
      condition = this.branch(condition, holds);
      top = this.#atoms[condition >> 1];
    }
    return condition;
  }

  #node(atom: Atom, high: Condition, low: Condition): Condition {
    if (high === low || (atom.test.equals && high === this.#given(low, atom))) return low;
    return high & 1 ? not(this.#intern(atom, not(high), not(low))) : this.#intern(atom, high, low);
  }

  #intern(atom: Atom, high: Condition, low: Condition): Condition {
    const slot = this.#find(atom, high, low);
    if (this.#unique[slot] !== 0) return this.#unique[slot]! << 1;
    const index = this.#atoms.push(atom) - 1;
    const nodes = this.#nodes;
    const [row, highRow, lowRow] = [index * COLUMNS, (high >> 1) * COLUMNS, (low >> 1) * COLUMNS];
    const isStandIn = atom.id < index && this.hasStandIn(atom.id << 1);
    nodes[row + HIGH] = high;
    nodes[row + LOW] = low;
    nodes[row + FLAGS] =
      (atom.subject.fact ? nodes[highRow + FLAGS]! & nodes[lowRow + FLAGS]! & ON_FACTS : 0) |
      (isStandIn ? HAS_STAND_IN : (nodes[highRow + FLAGS]! | nodes[lowRow + FLAGS]!) & HAS_STAND_IN);
    nodes[row + PATHS] = Math.min(1 + nodes[highRow + PATHS]! + nodes[lowRow + PATHS]!, 2 ** 29);
    nodes[row + HASH] = mix(mix(atom.hash, this.hashOf(high)), this.hashOf(low));
    this.#unique[slot] = index;
    if (row + 2 * COLUMNS > nodes.length) this.#grow();
    return index << 1;
  }

  #find(atom: Atom, high: Condition, low: Condition): number {
    const mask = this.#unique.length - 1;
    for (let slot = slotHash(atom.id, high, low) & mask; ; slot = (slot + 1) & mask) {
      const index = this.#unique[slot]!;
      if (index === 0) return slot;
      const row = index * COLUMNS;
      if (this.#nodes[row + HIGH] === high && this.#nodes[row + LOW] === low && this.#atoms[index] === atom)
        return slot;
    }
  }

  #grow(): void {
    const capacity = this.#unique.length * 2;
    const nodes = new Int32Array(capacity * COLUMNS);
    nodes.set(this.#nodes);
    this.#nodes = nodes;
    this.#unique = new Int32Array(2 * capacity);
    this.#resultMask = Math.min(capacity, MAX_REMEMBERED) - 1;
    this.#results = new Int32Array(3 * (this.#resultMask + 1));
    for (let index = 1; index < this.#atoms.length; index++) {
      const row = index * COLUMNS;
      this.#unique[this.#find(this.#atoms[index]!, nodes[row + HIGH]!, nodes[row + LOW]!)] = index;
    }
  }
}

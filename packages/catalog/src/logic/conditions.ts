import { BUDGETS } from '../budgets.ts';
import { type Primitive, Unknown, type Value } from '../values/value.ts';

/**
 * A node of a binary decision diagram: its index times two, plus one if it is negated. Equal conditions are the same
 * number, so joining all branches of an `if` gives back the condition around it.
 */
export type Condition = number;

export const ALWAYS: Condition = 0;
export const NEVER: Condition = 1;
export const not = (condition: Condition): Condition => condition ^ 1;
export const when = (holds: boolean): Condition => (holds ? ALWAYS : NEVER);

/** A question about one unknown. */
export interface Test {
  /** Set if it asks whether the unknown is this very value. A yes then answers the other questions too. */
  readonly equals?: { readonly value: Primitive };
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
  /** Higher is nearer the top. The newest subject is on top, so a nested branch adds one node. */
  readonly rank: number;
}

const EQUALITY_RANK = 2 ** 20;
const TOO_COMPLEX = -1;
const UNSURE_TEST: Test = { decide: () => undefined, describe: (holds) => (holds ? 'holds' : 'does not hold') };

const hash = (a: number, b: number, c: number): number =>
  (Math.imul(a, 0x9e3779b1) ^ Math.imul(b, 0x85ebca6b) ^ Math.imul(c, 0xc2b2ae35)) >>> 7;

/** The conditions of one evaluation. */
export class Conditions {
  /** Some conditions were too complex to combine or to satisfy, so less can be proven. */
  hasGivenUp = false;
  readonly #atoms: Atom[] = [undefined!];
  readonly #high: Condition[] = [ALWAYS];
  readonly #low: Condition[] = [ALWAYS];
  readonly #onFacts: boolean[] = [true];
  readonly #subjects = new Map<Unknown, { rank: number; tests: Map<Primitive, Condition> }>();
  #unique = new Int32Array(128);
  #results = new Int32Array(3 * 128);
  #steps = 0;
  #somewhere: Condition | undefined;

  /** The same key gives the same condition. */
  ask(subject: Unknown, key: Primitive, create: () => Test): Condition {
    let known = this.#subjects.get(subject);
    if (!known) {
      known = { rank: (this.#subjects.size + 1) * 2 * EQUALITY_RANK, tests: new Map() };
      this.#subjects.set(subject, known);
    }
    let condition = known.tests.get(key);
    if (condition === undefined) {
      const test = create();
      const rank = known.rank + (test.equals ? EQUALITY_RANK : 0) + known.tests.size;
      known.tests.set(key, (condition = this.#intern({ subject, test, rank }, ALWAYS, NEVER)));
    }
    return condition;
  }

  /** The values that the unknown has been compared with. */
  valuesTested(subject: Unknown): Primitive[] {
    const tests = [...(this.#subjects.get(subject)?.tests.values() ?? [])].map((it) => this.atomOf(it)!.test);
    return tests.flatMap(({ equals }) => (equals ? [equals.value] : []));
  }

  /** A condition of which nothing is known. */
  unsure(label: Unknown['label']): Condition {
    return this.ask(new Unknown(label), '', () => UNSURE_TEST);
  }

  and(a: Condition, b: Condition): Condition {
    if (a === ALWAYS || a === b) return b;
    if (b === ALWAYS) return a;
    const result = this.#tryAnd(a, b);
    if (result !== TOO_COMPLEX) return result;
    this.hasGivenUp = true;
    const standIn = this.unsure('a condition that is too complex');
    this.#remember(Math.min(a, b), Math.max(a, b), standIn);
    return standIn;
  }

  or(a: Condition, b: Condition): Condition {
    return not(this.and(not(a), not(b)));
  }

  /** At least `a or b`. Where that would prove nothing anyway, it is one stand-in, so that long lists stay cheap. */
  orRoughly(a: Condition, b: Condition): Condition {
    if (a === ALWAYS) return a;
    return this.or(a, this.isOnFacts(b) ? b : (this.#somewhere ??= this.unsure('something that is not seen')));
  }

  without(a: Condition, b: Condition): Condition {
    return this.and(a, not(b));
  }

  /** False only if they cannot hold together. */
  overlap(a: Condition, b: Condition): boolean {
    this.#steps = BUDGETS.conditionSteps;
    return this.#meet(a, b);
  }

  implies(a: Condition, b: Condition): boolean {
    return !this.overlap(a, not(b));
  }

  /** It asks about facts and nothing else. */
  isOnFacts(condition: Condition): boolean {
    return this.#onFacts[condition >> 1]!;
  }

  /** Undefined for ALWAYS and NEVER. */
  atomOf(condition: Condition): Atom | undefined {
    return this.#atoms[condition >> 1];
  }

  /** What remains once the top atom is answered. */
  branch(condition: Condition, holds: boolean): Condition {
    return (holds ? this.#high : this.#low)[condition >> 1]! ^ (condition & 1);
  }

  /** The facts under which it holds however the other questions are answered. */
  forCertain(condition: Condition, seen = new Map<Condition, Condition>()): Condition {
    if (this.isOnFacts(condition)) return condition;
    let result = seen.get(condition);
    if (result !== undefined) return result;
    const atom = this.atomOf(condition)!;
    const low = this.forCertain(this.branch(condition, false), seen);
    if (atom.subject.fact) {
      result = this.#node(atom, this.forCertain(this.branch(condition, true), seen), low);
    } else {
      result = low === NEVER ? NEVER : this.#tryAnd(this.forCertain(this.branch(condition, true), seen), low);
      if (result === TOO_COMPLEX || !this.isOnFacts(result)) result = NEVER;
    }
    seen.set(condition, result);
    return result;
  }

  #tryAnd(a: Condition, b: Condition): Condition {
    this.#steps = BUDGETS.conditionSteps;
    return this.#and(a, b);
  }

  #and(a: Condition, b: Condition): Condition {
    if (a > b) return this.#and(b, a);
    if (a === ALWAYS || a === b) return b;
    if (a === NEVER || a === not(b)) return NEVER;
    const slot = this.#slot(a, b);
    if (this.#results[slot] === a && this.#results[slot + 1] === b) return this.#results[slot + 2]!;
    if (--this.#steps < 0) return TOO_COMPLEX;

    const first = this.#atoms[a >> 1]!;
    const second = this.#atoms[b >> 1]!;
    const top = first.rank > second.rank ? first : second;
    const high = this.#and(this.#given(a, top), this.#given(b, top));
    if (high === TOO_COMPLEX) return high;
    const low = this.#and(first === top ? this.branch(a, false) : a, second === top ? this.branch(b, false) : b);
    if (low === TOO_COMPLEX) return low;
    const result = this.#node(top, high, low);
    this.#remember(a, b, result);
    return result;
  }

  /** As `#and`, but it stops at the first way for both to hold, and builds nothing. */
  #meet(a: Condition, b: Condition): boolean {
    if (a > b) return this.#meet(b, a);
    if (a === NEVER || b === NEVER || a === not(b)) return false;
    if (a === ALWAYS || a === b) return true;
    const slot = this.#slot(a, b);
    if (this.#results[slot] === a && this.#results[slot + 1] === b) return this.#results[slot + 2] !== NEVER;
    if (--this.#steps < 0) return true;

    const first = this.#atoms[a >> 1]!;
    const second = this.#atoms[b >> 1]!;
    const top = first.rank > second.rank ? first : second;
    if (this.#meet(this.#given(a, top), this.#given(b, top))) return true;
    if (this.#meet(first === top ? this.branch(a, false) : a, second === top ? this.branch(b, false) : b)) return true;
    this.#remember(a, b, NEVER);
    return false;
  }

  #slot(a: Condition, b: Condition): number {
    return 3 * (hash(a, b, 0) & (this.#unique.length - 1));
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
      const holds = top.test.equals ? false : top.test.decide(equals.value);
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
    const index = this.#atoms.length;
    this.#atoms.push(atom);
    this.#high.push(high);
    this.#low.push(low);
    this.#onFacts.push(atom.subject.fact !== undefined && this.isOnFacts(high) && this.isOnFacts(low));
    this.#unique[slot] = index;
    if (index * 2 > this.#unique.length) this.#grow();
    return index << 1;
  }

  #find(atom: Atom, high: Condition, low: Condition): number {
    const mask = this.#unique.length - 1;
    for (let slot = hash(atom.subject.id + (atom.rank % EQUALITY_RANK) * 8191, high, low) & mask; ;) {
      const index = this.#unique[slot]!;
      if (index === 0 || (this.#atoms[index] === atom && this.#high[index] === high && this.#low[index] === low)) {
        return slot;
      }
      slot = (slot + 1) & mask;
    }
  }

  #grow(): void {
    this.#unique = new Int32Array(this.#unique.length * 4);
    this.#results = new Int32Array(this.#unique.length * 3);
    for (let index = 1; index < this.#atoms.length; index++) {
      this.#unique[this.#find(this.#atoms[index]!, this.#high[index]!, this.#low[index]!)] = index;
    }
  }
}

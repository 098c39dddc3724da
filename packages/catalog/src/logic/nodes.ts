// The nodes of a decision diagram, as rows of numbers. Following an edge then reads one line of memory and no object.
import { ALWAYS, type Condition, NEVER } from './condition.ts';
import { mix } from './hashing.ts';

/** All its atoms are about facts. */
export const ON_FACTS = 1;
export const HAS_STAND_IN = 2;
/** Its own atom asks whether the subject is one value. */
export const IS_EQUALITY = 4;
/** Its nodes have been counted, and are within the limit. */
const IS_SMALL = 8;
/** One of its atoms stands for a test that could not be followed. */
export const HAS_GUESS = 16;
/** Above the flags lies its size as a tree, which is quick to keep and no less than its count of nodes. */
const FLAG_BITS = 5;
const MAX_PATHS = 2 ** 24;

const HIGH = 0;
const LOW = 1;
const ATOM = 2;
const FLAGS = 3;
const HASH = 4;
const MARK = 5;
/** The last two columns hold the rank of its atom's subject, as one float. */
const COLUMNS = 8;
const FIRST_CAPACITY = 256;

export const slotHash = (a: number, b: number, c: number): number =>
  (Math.imul(a, 0x9e3779b1) ^ Math.imul(b, 0x85ebca6b) ^ Math.imul(c, 0xc2b2ae35)) >>> 6;

const rowOf = (condition: Condition): number => (condition >> 1) * COLUMNS;
const rankCellOf = (condition: Condition): number => (condition >> 1) * (COLUMNS / 2) + 3;

/** Each node once. An atom is known by the condition that asks it and nothing else. */
export class Nodes {
  size = 1;
  #rows = new Int32Array(FIRST_CAPACITY * COLUMNS);
  #ranks = new Float64Array(this.#rows.buffer);
  #unique = new Int32Array(2 * FIRST_CAPACITY);
  #mark = 0;

  constructor() {
    this.#rows[FLAGS] = ON_FACTS;
  }

  get capacity(): number {
    return this.#unique.length >> 1;
  }

  /** Zero for ALWAYS and NEVER. */
  atomOf(condition: Condition): Condition {
    return this.#rows[rowOf(condition) + ATOM]!;
  }

  /** Positive if the subject of the first one's atom ranks higher, and zero if they rank alike. */
  compareRanks(a: Condition, b: Condition): number {
    const first = this.#ranks[rankCellOf(a)]!;
    const second = this.#ranks[rankCellOf(b)]!;
    return first === second ? 0 : first > second ? 1 : -1;
  }

  high(condition: Condition): Condition {
    return this.#rows[rowOf(condition) + HIGH]! ^ (condition & 1);
  }

  low(condition: Condition): Condition {
    return this.#rows[rowOf(condition) + LOW]! ^ (condition & 1);
  }

  hashOf(condition: Condition): number {
    return this.#rows[rowOf(condition) + HASH]! ^ -(condition & 1);
  }

  has(condition: Condition, flag: number): boolean {
    return (this.#rows[rowOf(condition) + FLAGS]! & flag) !== 0;
  }

  addAtom(rank: number, hash: number, flags: number): Condition {
    this.#ranks[rankCellOf(this.size << 1)] = rank;
    return this.#add(this.size << 1, ALWAYS, NEVER, (1 << FLAG_BITS) | flags, hash);
  }

  /** `high` must not be negated. */
  intern(atom: Condition, high: Condition, low: Condition): Condition {
    const found = this.#unique[this.#find(atom, high, low)]!;
    if (found !== 0) return found;
    const rows = this.#rows;
    const own = rows[rowOf(atom) + FLAGS]!;
    const ofHigh = rows[rowOf(high) + FLAGS]!;
    const ofLow = rows[rowOf(low) + FLAGS]!;
    const paths = Math.min(1 + (ofHigh >> FLAG_BITS) + (ofLow >> FLAG_BITS), MAX_PATHS);
    const flags =
      (own & ofHigh & ofLow & ON_FACTS) | ((own | ofHigh | ofLow) & (HAS_STAND_IN | HAS_GUESS)) | (own & IS_EQUALITY);
    const hash = mix(mix(this.hashOf(atom), this.hashOf(high)), this.hashOf(low));
    return this.#add(atom, high, low, (paths << FLAG_BITS) | flags, hash);
  }

  /** Always ask with the same limit. */
  isWithin(condition: Condition, limit: number): boolean {
    const flags = this.#rows[rowOf(condition) + FLAGS]!;
    if (flags >> FLAG_BITS <= limit || flags & IS_SMALL) return true;
    this.#mark++;
    if (this.#count(condition, limit) < 0) return false;
    this.#rows[rowOf(condition) + FLAGS] = flags | IS_SMALL;
    return true;
  }

  /** Gives what is left of the allowance after the nodes that are not marked yet. It stops below zero. */
  #count(condition: Condition, allowance: number): number {
    const row = rowOf(condition);
    const rows = this.#rows;
    if (row === 0 || allowance < 0 || rows[row + MARK] === this.#mark) return allowance;
    rows[row + MARK] = this.#mark;
    return this.#count(rows[row + LOW]!, this.#count(rows[row + HIGH]!, allowance - 1));
  }

  #add(atom: Condition, high: Condition, low: Condition, flags: number, hash: number): Condition {
    const condition = this.size++ << 1;
    const row = rowOf(condition);
    const rows = this.#rows;
    rows[row + HIGH] = high;
    rows[row + LOW] = low;
    rows[row + ATOM] = atom;
    rows[row + FLAGS] = flags;
    rows[row + HASH] = hash;
    this.#ranks[rankCellOf(condition)] = this.#ranks[rankCellOf(atom)]!;
    this.#unique[this.#freeSlot(atom, high, low)] = condition;
    if (this.size === this.capacity) this.#grow();
    return condition;
  }

  #find(atom: Condition, high: Condition, low: Condition): number {
    const mask = this.#unique.length - 1;
    const rows = this.#rows;
    for (let slot = slotHash(atom, high, low) & mask; ; slot = (slot + 1) & mask) {
      const row = rowOf(this.#unique[slot]!);
      if (row === 0 || (rows[row + HIGH] === high && rows[row + LOW] === low && rows[row + ATOM] === atom)) return slot;
    }
  }

  #freeSlot(atom: Condition, high: Condition, low: Condition): number {
    const mask = this.#unique.length - 1;
    let slot = slotHash(atom, high, low) & mask;
    while (this.#unique[slot] !== 0) slot = (slot + 1) & mask;
    return slot;
  }

  #grow(): void {
    const rows = new Int32Array(2 * this.#rows.length);
    rows.set(this.#rows);
    this.#rows = rows;
    this.#ranks = new Float64Array(rows.buffer);
    this.#unique = new Int32Array(2 * this.#unique.length);
    for (let condition = 2; condition < 2 * this.size; condition += 2) {
      const row = rowOf(condition);
      this.#unique[this.#freeSlot(rows[row + ATOM]!, rows[row + HIGH]!, rows[row + LOW]!)] = condition;
    }
  }
}

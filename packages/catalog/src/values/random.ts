// Ruby's Random, which is the Mersenne Twister MT19937.

const SIZE = 624;
const REACH = 397;

const spread = (word: number, factor: number): number => Math.imul(word ^ (word >>> 30), factor);

function seeded(key: readonly number[]): Uint32Array {
  const state = new Uint32Array(SIZE);
  state[0] = 19_650_218;
  for (let at = 1; at < SIZE; at++) state[at] = spread(state[at - 1]!, 1_812_433_253) + at;
  for (let step = 0, at = 1; step < 2 * SIZE - 1; step++) {
    const isKeyed = step < SIZE;
    const mixed = state[at]! ^ spread(state[at - 1]!, isKeyed ? 1_664_525 : 1_566_083_941);
    state[at] = isKeyed ? mixed + key[step % key.length]! + (step % key.length) : mixed - at;
    if (++at === SIZE) [state[0], at] = [state[SIZE - 1]!, 1];
  }
  state[0] = 2 ** 31;
  return state;
}

/** `Random.new(digest.hex)`. Each call of the result is `rand(limit)`, for a limit from 1 to 2^32. */
export function randomFrom(digest: string): (limit: number) => number {
  const words = digest.replace(/^(?:0{8})+/, '').match(/.{8}/g)!;
  const state = seeded(words.map((word) => parseInt(word, 16)).reverse());
  let at = 0;
  const next = (): number => {
    const joined = (state[at]! & (2 ** 31)) | (state[(at + 1) % SIZE]! & (2 ** 31 - 1));
    let word = (state[at] = state[(at + REACH) % SIZE]! ^ (joined >>> 1) ^ (joined & 1 ? 0x99_08_b0_df : 0));
    at = (at + 1) % SIZE;
    word ^= word >>> 11;
    word ^= (word << 7) & 0x9d_2c_56_80;
    word ^= (word << 15) & 0xef_c6_00_00;
    return (word ^ (word >>> 18)) >>> 0;
  };
  return (limit) => {
    const range = 2 ** (32 - Math.clz32(limit - 1));
    let number = limit === 1 ? 0 : limit;
    while (number >= limit) number = next() % range;
    return number;
  };
}

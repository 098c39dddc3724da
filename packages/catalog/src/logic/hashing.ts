// Hashes that depend on content alone, and so are the same whatever was evaluated before.

export function mix(a: number, b: number): number {
  const product = Math.imul(a ^ (a >>> 15), 0x85ebca6b) + Math.imul(b ^ (b >>> 13), 0xc2b2ae35) + 0x9e3779b9;
  return product ^ (product >>> 16);
}

/** FNV-1a. */
export function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash;
}

const SORTED_CHARACTERS = 6;

/** A number below 2^42 that sorts texts by their first few characters. */
export function alphabetical(text: string): number {
  let rank = 0;
  for (let index = 0; index < SORTED_CHARACTERS; index++) rank = rank * 128 + (text.charCodeAt(index) & 127);
  return rank;
}

import type { Edit } from '@pplint/grammar';

/** An editor has no position inside a CRLF or a surrogate pair. */
const splitsPair = (text: string, at: number): boolean =>
  at > 0 && /^(?:\r\n|[\u{10000}-\u{10ffff}])$/u.test(text.slice(at - 1, at + 1));

/** An editor drops a byte order mark, and may even out the line endings. */
export const normalised = (text: string): string => text.replace(/^\uFEFF|\r/g, '');

export const isSameText = (text: string, other: string | undefined): boolean =>
  text === other || (other !== undefined && normalised(text) === normalised(other));

/** The one edit that turns `before` into `after`, without the start and end that they share. */
export function replacement(before: string, after: string): Edit {
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  while (head < shortest && before[head] === after[head]) head++;
  if (splitsPair(before, head) || splitsPair(after, head)) head--;
  let tail = 0;
  while (tail < shortest - head && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  if (tail > 0 && (splitsPair(before, before.length - tail) || splitsPair(after, after.length - tail))) tail--;
  return { start: head, end: before.length - tail, text: after.slice(head, after.length - tail) };
}

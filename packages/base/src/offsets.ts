// Where in a source the characters of a quoted value stand.

const ESCAPED: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', s: ' ' };
const UNICODE_ESCAPE = /\\u(?:[\da-f]{4}|\{[\da-f]+\})/iy;

/** Adds the offset in the source of each character of the value. Escapes and margins come between them. */
export function addOffsets(
  source: string,
  { value, start, end }: { readonly value: string; readonly start: number; readonly end: number },
  offsets: number[],
): void {
  for (let [index, at] = [0, start]; index < value.length;) {
    let [length, gives] = [1, at >= end || source[at] === value[index] ? 1 : 0];
    if (at < end && source[at] === '\\' && !value.startsWith(source.slice(at, at + 2), index)) {
      UNICODE_ESCAPE.lastIndex = at;
      const next = source[at + 1]!;
      const unicode = UNICODE_ESCAPE.exec(source)?.[0];
      length = unicode?.length ?? 2;
      gives = unicode
        ? String.fromCodePoint(value.codePointAt(index)!).length
        : Number((ESCAPED[next] ?? next) === value[index]);
    }
    for (; gives > 0; gives--, index++) offsets.push(Math.min(at, end));
    at += length;
  }
}

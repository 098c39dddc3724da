export const LF = 0x0a;
export const CR = 0x0d;
export const SPACE = 0x20;
export const DOLLAR = 0x24;
export const HYPHEN = 0x2d;
const COLON = 0x3a;
export const BACKSLASH = 0x5c;
export const UNDERSCORE = 0x5f;
export const LEFT_BRACE = 0x7b;
export const RIGHT_BRACE = 0x7d;

export function isLower(code: number): boolean {
  return code >= 0x61 && code <= 0x7a;
}

export function isUpper(code: number): boolean {
  return code >= 0x41 && code <= 0x5a;
}

const IS_WORD = Uint8Array.from({ length: 128 }, (_, code) => Number(/\w/.test(String.fromCharCode(code))));

export function isWord(code: number): boolean {
  return code < 128 && IS_WORD[code] === 1;
}

/** A tab or any of Unicode's spaces. */
export function isBlank(code: number): boolean {
  if (code < 0xa0) return code === SPACE || code === 0x09;
  return /\p{Zs}/u.test(String.fromCharCode(code));
}

export function isSpace(code: number): boolean {
  return code === LF || code === CR || isBlank(code);
}

export function skipWord(text: string, from: number): number {
  const { length } = text;
  for (let at = from; at < length; at++) {
    const code = text.charCodeAt(at);
    if (code >= 128 || IS_WORD[code] === 0) return at;
  }
  return Math.max(from, length);
}

export function skipBlanks(text: string, from: number): number {
  let at = from;
  while (at < text.length && isBlank(text.charCodeAt(at))) at++;
  return at;
}

/** Where the line ends, before its CR and LF. */
export function lineEnd(text: string, from: number): number {
  const found = text.indexOf('\n', from);
  const end = found === -1 ? text.length : found;
  return end > from && text.charCodeAt(end - 1) === CR ? end - 1 : end;
}

export function hasScope(text: string, at: number): boolean {
  return at + 1 < text.length && text.charCodeAt(at) === COLON && text.charCodeAt(at + 1) === COLON;
}

/** The end of a variable's name that starts at `from`, or `from` if there is none. */
export function skipVariableName(text: string, from: number): number {
  let end = from;
  for (let at = hasScope(text, from) ? from + 2 : from; ; at = end + 2) {
    const wordEnd = skipWord(text, at);
    if (wordEnd === at) break;
    end = wordEnd;
    if (!hasScope(text, end)) break;
  }
  return end;
}

/** The first `character` from `from` on that no backslash escapes, or -1. */
export function findUnescaped(text: string, character: string, from: number): number {
  for (let at = text.indexOf(character, from); at !== -1; at = text.indexOf(character, at + 1)) {
    let before = at;
    while (before > from && text.charCodeAt(before - 1) === BACKSLASH) before--;
    if ((at - before) % 2 === 0) return at;
  }
  return -1;
}

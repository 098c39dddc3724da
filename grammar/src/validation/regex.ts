// Puppet compiles a regex with Ruby, whose syntax is not JavaScript's. This finds the faults that are certain there,
// and lets the rest pass.

const GROUP = /\(\?(?:[:=!>~]|<[=!]|<([^>]*)>|'([^']*)'|[imxadu-]+[:)]|\([^)]*\))/y;
const INTERVAL = /\{(?:(\d+)(?:,(\d*))?|,(\d+))\}/y;
const POSIX_CLASS = /\[:\^?[a-z]+:\]/y;
/** The search for a closing bracket ends at the next escape, so that it does not read the rest again for each. */
const ESCAPE =
  /\\(?:[pPu]\{[^}\\]*\}|[kg]<[^>\\]*>|[kg]'[^'\\]*'|u[\da-fA-F]{4}|x[\da-fA-F]{1,2}|\d+|(?:c|[CM]-)\\?[^]|[^])/y;
const LARGEST_REPEAT = 100_000;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

interface Group {
  /** Blanks and `#` comments are ignored. */
  isExtended: boolean;
  readonly looksBehind: boolean;
}

/** Why Ruby would refuse the pattern. */
export function regexFault(pattern: string): string | undefined {
  const lastPosixEnd = pattern.lastIndexOf(':]');
  const groups: Group[] = [{ isExtended: false, looksBehind: false }];
  const names = new Set<string>();
  const references: string[] = [];
  let captures = 0;
  let canRepeat = false;

  for (let at = 0; at < pattern.length;) {
    const char = pattern[at]!;
    const group = groups.at(-1)!;
    const interval = char === '{' ? matchAt(INTERVAL, pattern, at) : null;
    let end = at + 1;
    if (char === '\\') {
      const escape = matchAt(ESCAPE, pattern, at)?.[0] ?? char;
      const fault = escapeFault(escape);
      if (fault) return fault;
      if (/^\\(?:[1-9]|k<[a-zA-Z_]\w*>)$/.test(escape)) references.push(escape);
      end = at + escape.length;
      canRepeat = true;
    } else if (char === '[') {
      const result = skipClass(pattern, at, lastPosixEnd);
      if (typeof result === 'string') return result;
      end = result;
      canRepeat = true;
    } else if (pattern.startsWith('(?#', at)) {
      while (end < pattern.length && pattern[end] !== ')') end += pattern[end] === '\\' ? 2 : 1;
      if (end++ >= pattern.length) return "a '(?#' comment is never closed";
    } else if (char === '(') {
      const match = pattern[at + 1] === '?' ? matchAt(GROUP, pattern, at) : undefined;
      if (match === null) return `'${pattern.slice(at, at + 3)}' starts no kind of group that Ruby knows`;
      const head = match?.[0] ?? char;
      const name = match?.[1] ?? match?.[2];
      if (name !== undefined && /^(?:$|[\d-])/.test(name)) return "a group's name must start with a letter";
      if (name !== undefined) names.add(name);
      else if (!match) captures++;
      const options = /^\(\?([a-z]*)(-[a-z-]*)?[:)]$/.exec(head);
      const isExtended = options?.[2]?.includes('x') ? false : options?.[1]?.includes('x') || group.isExtended;
      if (options && head.endsWith(')')) group.isExtended = isExtended;
      else groups.push({ isExtended, looksBehind: group.looksBehind || head === '(?<=' || head === '(?<!' });
      end = at + head.length;
      canRepeat = false;
    } else if (char === ')') {
      if (groups.length === 1) return "a ')' closes no group";
      groups.pop();
      canRepeat = true;
    } else if (interval || char === '*' || char === '+' || char === '?') {
      if (!canRepeat) return `'${interval?.[0] ?? char}' has nothing to repeat`;
      if (interval?.slice(1).some((count) => Number(count) > LARGEST_REPEAT)) return 'a repeat count is too large';
      const varies = !interval && !(char === '?' && pattern[at - 1] === '}');
      if (varies && group.looksBehind) return 'a look-behind must have a fixed length';
      end = at + (interval?.[0].length ?? 1);
    } else if (group.isExtended && char === '#') end = pattern.indexOf('\n', at) + 1 || pattern.length;
    else if (!group.isExtended || !/[ \t\r\n\f]/.test(char)) canRepeat = char !== '|';
    at = end;
  }

  if (groups.length > 1) return "a '(' is never closed";
  const isDangling = (reference: string): boolean =>
    reference[1] === 'k' ? !names.has(reference.slice(3, -1)) : names.size > 0 || Number(reference[1]) > captures;
  const dangling = references.find(isDangling);
  return dangling && `'${dangling}' refers to no group`;
}

function escapeFault(escape: string): string | undefined {
  if (escape === '\\') return 'it ends in a backslash';
  if (escape === '\\u' || escape === '\\x')
    return `'${escape}' needs hexadecimal digits; for a backslash, write '\\\\'`;
  return escape === '\\C' || escape === '\\M'
    ? `'${escape}' is an unfinished escape; for a backslash, write '\\\\'`
    : undefined;
}

/** The end of the character class at `start`, or its fault. */
function skipClass(pattern: string, start: number, lastPosixEnd: number): number | string {
  let depth = 0;
  /** The plain character just before, which can start a range. */
  let low: string | undefined;
  for (let at = start; at < pattern.length;) {
    const char = pattern[at]!;
    const posix = char === '[' && depth > 0 ? matchAt(POSIX_CLASS, pattern, at) : null;
    const from = low;
    low = undefined;
    if (posix) at += posix[0].length;
    else if (char === '[') {
      // Ruby may read the `[` of a mistyped POSIX class as a plain character.
      if (depth === 0 || pattern[at + 1] !== ':' || lastPosixEnd < at) depth++;
      at += pattern[at + 1] === '^' ? 2 : 1;
      if (pattern[at] === ']' && pattern.includes(']', at + 1)) at++;
      else if (pattern[at] === ']') return "'[]' is empty";
    } else if (char === ']') {
      at++;
      if (--depth === 0) return at;
    } else if (char === '\\') {
      const escape = matchAt(ESCAPE, pattern, at)?.[0] ?? char;
      const fault = escapeFault(escape);
      if (fault) return fault;
      at += /^\\[kg]/.test(escape) ? 2 : escape.length;
      // A range that starts with an escape is not judged.
      if (pattern[at] === '-' && /[^[\]\\]/.test(pattern[at + 1] ?? ']')) at += 2;
    } else if (
      char === '-' &&
      from !== undefined &&
      /[ -Z^-~]/.test(pattern[at + 1] ?? '') &&
      pattern[at + 1] !== '&'
    ) {
      if (pattern[at + 1]! < from) return `the range '${from}-${pattern[at + 1]}' runs backwards`;
      at += 2;
    } else {
      if (char !== '&' && char !== '-' && pattern[at - 1] !== '-') low = char;
      at++;
    }
  }
  return "a '[' is never closed";
}

// Questions about a regex and a text of which only the beginning is known.
import { testRegex } from './regex.ts';

const ATOM = /\(\?[:imx-]*\)?|\{[\d,]+\}|\[(?:\\.|[^\]])+\]|\\.|[^]/g;
const TAKES_NO_CHARACTER = /^(?:[()|^$*+?]|\(\?.*|\{.+\}|\\[AzZ])$/;
/** What the rest of the text could change, and classes that hold others. */
const OUT_OF_REACH = /\(\?[=!<>#]|\(\?[a-z-]*x|\\[bBGKkgpPuxc\d]|\[[^\]]*\[/;

/** What every match of a name begins with, as far as that is plain text. */
export function fixedStartOf(pattern: string): string {
  const [, start = '', next] = /^(?:\^|\\A)((?:[\w-]|\\[.-])*)(.?)/.exec(pattern) ?? [];
  let depth = 0;
  for (const atom of pattern.match(ATOM) ?? []) {
    if (atom === '|' && depth === 0) return '';
    depth += Number(atom.startsWith('(')) - Number(atom.endsWith(')') && atom !== '\\)');
  }
  const text = start.replaceAll('\\', '');
  return next && '*?{'.includes(next) ? text.slice(0, -1) : text;
}

/** Whether a name that begins so can match. True when in doubt. */
export function mayMatchNameFrom(pattern: string, start: string): boolean {
  const fixed = fixedStartOf(pattern);
  if (OUT_OF_REACH.test(pattern)) return true;
  if (!start.startsWith(fixed) && !fixed.startsWith(start)) return false;
  // Each character may also be past the end of what is known.
  const partial = pattern.replace(ATOM, (atom) => (TAKES_NO_CHARACTER.test(atom) ? atom : `(?:${atom}|\\z)`));
  return testRegex(partial, start) !== false;
}

// Every command reads the Puppetfile, before any cache is open, and Prism takes as long to load as a short run does.
// So a file of nothing but calls with plain literals is read here. A test holds that Prism's tree gives the same.
import type { Argument, Option, PuppetfileCall, PuppetfileCode } from './puppetfile-calls.ts';

const GAP = /(?:[ \t]|\r?\n|#[^\n]*)*/y;
const METHOD = /(mod|forge|moduledir) +/y;
const KEY = /(:[a-z]\w*) *=> *|([a-z]\w*:) +/y;
const VALUE = /'([^'\\\r\n]*)'|"([^"\\#\r\n]*)"|:([a-z]\w*)|(true|false)/y;
const COMMA = / *,/y;
const LINE_END = /[ \t]*(?:#[^\n]*)?(?:\r?\n|$)/y;

/** Undefined if the file has anything else. */
export function readPlainPuppetfile(text: string): PuppetfileCode | undefined {
  let at = text.startsWith('\uFEFF') ? 1 : 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) at = pattern.lastIndex;
    return match;
  };
  const takeKey = (): Option['key'] | undefined => {
    const start = at;
    const [, symbol, written = symbol] = take(KEY) ?? [];
    return written
      ? { kind: 'symbol', value: written.replace(':', ''), start, end: start + written.length }
      : undefined;
  };
  const takeValue = (): Argument | undefined => {
    const match = take(VALUE);
    if (!match) return undefined;
    const [, single, double, symbol, truth] = match;
    const kind = symbol ? 'symbol' : truth ? 'boolean' : 'string';
    return { kind, value: single ?? double ?? symbol ?? truth, start: match.index, end: at };
  };

  const calls: PuppetfileCall[] = [];
  while (take(GAP) && at < text.length) {
    const start = at;
    const name = take(METHOD)?.[1];
    if (!name) return undefined;
    const positional: Argument[] = [];
    let options: Option[] | undefined;
    do {
      const key = takeKey();
      const value = takeValue();
      if (!value || (options && !key)) return undefined;
      if (key) (options ??= []).push({ key, value });
      else positional.push(value);
    } while (take(COMMA) && take(GAP));
    if (!take(LINE_END)) return undefined;
    calls.push({ name, start, end: start + name.length, positional, options, isConditional: false, isKnown: false });
  }
  return { calls, hasOtherRuby: false, errors: [] };
}

import type * as Re2 from 're2js';
import { matchInTime, needsTimer, withinTimeLimit } from '../time-limit.ts';

/** Ruby's `^`, `$` and `.` know only LF, and its `\s` only ASCII. */
const LINE_START = '(?:^|(?<=\\n)(?!$))';
const LINE_END = '(?=\\n|$)';
const LAST_LINE_END = '(?=\\n?$)';
const SPACE = ' \\t\\r\\n\\f\\v';
const HEX = '0-9a-fA-F';

const ESCAPES: Readonly<Record<string, string>> = {
  A: '^',
  z: '$',
  Z: LAST_LINE_END,
  s: `[${SPACE}]`,
  S: `[^${SPACE}]`,
  h: `[${HEX}]`,
  H: `[^${HEX}]`,
};
const CLASS_ESCAPES: Readonly<Record<string, string>> = { s: SPACE, h: HEX, b: '\\x08' };
const POSIX_CLASSES: Readonly<Record<string, string>> = {
  alnum: 'a-zA-Z0-9',
  alpha: 'a-zA-Z',
  ascii: '\\x00-\\x7f',
  blank: ' \\t',
  cntrl: '\\x00-\\x1f\\x7f',
  digit: '0-9',
  graph: '!-~',
  lower: 'a-z',
  print: ' -~',
  space: SPACE,
  upper: 'A-Z',
  word: '\\w',
  xdigit: HEX,
};

interface Translation {
  readonly regex: RegExp;
  /** It agrees with Ruby on ASCII text only. */
  readonly asciiOnly: boolean;
  /** How many open-ended repeats and choices it has; infinite if a repeat holds one. */
  readonly degree: number;
  /** For a text of one line. Null if it needs what only backtracking can do. */
  linear?: Re2.RE2JS | null;
  /** By text. Where only a test was made, true or false. */
  readonly results: Map<string, RegExpExecArray | boolean>;
}

interface Flags {
  readonly ignoreCase: boolean;
  readonly dotAll: boolean;
  readonly extended: boolean;
}

class Untranslatable extends Error {}

const literal = (character: string): string => (/[\w\u0080-\uffff]/.test(character) ? character : hexEscape(character));
const hexEscape = (character: string): string => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`;

function withFlags(flags: Flags, on: string, off = ''): Flags {
  const value = (letter: string, before: boolean): boolean => !off.includes(letter) && (on.includes(letter) || before);
  return {
    ignoreCase: value('i', flags.ignoreCase),
    dotAll: value('m', flags.dotAll),
    extended: value('x', flags.extended),
  };
}

/** Rewrites the part of Ruby's syntax that JavaScript can match in the same way, and refuses the rest. */
class Translator {
  asciiOnly = false;
  degree = 0;
  readonly #pattern: string;
  #at = 0;

  constructor(pattern: string) {
    this.#pattern = pattern;
  }

  translate(): string {
    const source = this.#sequence({ ignoreCase: false, dotAll: false, extended: false });
    if (this.#at < this.#pattern.length) throw new Untranslatable();
    return source;
  }

  #take(regex: RegExp): RegExpExecArray | null {
    regex.lastIndex = this.#at;
    const match = regex.exec(this.#pattern);
    if (match) this.#at = regex.lastIndex;
    return match;
  }

  #next(): string {
    const character = this.#pattern[this.#at++];
    if (character === undefined) throw new Untranslatable();
    return character;
  }

  #sequence(flags: Flags): string {
    let source = '';
    while (this.#at < this.#pattern.length && this.#pattern[this.#at] !== ')') {
      if (this.#take(/\(\?#[^)]*\)/y) || (flags.extended && this.#take(/\s+|#.*/y))) continue;
      // As in Ruby, `a(?i)b|c` is `a(?i:b|c)`.
      const options = this.#take(/\(\?([imx]*)(?:-([imx]*))?\)/y);
      if (options) return `${source}(?:${this.#sequence(withFlags(flags, options[1]!, options[2]))})`;
      const before = this.degree;
      const atom = this.#atom(flags);
      source += atom + this.#quantifier(this.degree > before);
    }
    return source;
  }

  #quantifier(holdsChoice: boolean): string {
    const match = this.#take(/(?:[*+?]|\{(?:\d+,?\d*|,\d+)\})\??/y);
    if (!match) return '';
    // Possessive repeats, and `{n}?`, which Ruby reads as optional.
    if (/^\{\d+\}\?$/.test(match[0]) || this.#pattern[this.#at] === '+') throw new Untranslatable();
    this.degree += holdsChoice && match[0][0] !== '?' ? Infinity : 1;
    return match[0].replace('{,', '{0,');
  }

  #atom(flags: Flags): string {
    const character = this.#next();
    switch (character) {
      case '|':
        this.degree += 0.25;
        return '|';
      case '^':
        return LINE_START;
      case '$':
        return LINE_END;
      case '.':
        return flags.dotAll ? '[^]' : '[^\\n]';
      case '(':
        return this.#group(flags);
      case '[':
        return this.#characterClass(flags);
      case '\\':
        return this.#escape(flags, false);
      case '*':
      case '+':
      case '?':
        throw new Untranslatable();
      default:
        if (!flags.ignoreCase || character.toLowerCase() === character.toUpperCase()) return literal(character);
        if (character > '\x7f') throw new Untranslatable();
        this.asciiOnly = true;
        return `[${character.toLowerCase()}${character.toUpperCase()}]`;
    }
  }

  #group(flags: Flags): string {
    const options = this.#take(/\?([imx]*)(?:-([imx]*))?:/y);
    const opening = options ? '?:' : (this.#take(/\?(?:<?[=!]|<[A-Za-z_]\w*>)/y)?.[0] ?? '');
    const body = this.#sequence(options ? withFlags(flags, options[1]!, options[2]) : flags);
    this.#next();
    return `(${opening}${body})`;
  }

  #characterClass(flags: Flags): string {
    const negation = this.#take(/\^/y) ? '^' : '';
    let body = this.#take(/\]/y) ? '\\]' : '';
    while (!this.#take(/\]/y)) {
      const posix = POSIX_CLASSES[this.#take(/\[:(\w+):\](?!-[^\]])/y)?.[1] ?? ''];
      if (typeof posix === 'string') {
        this.asciiOnly = true;
        body += posix;
        continue;
      }
      if (this.#take(/\[|&&|\\[sh]-[^\]]/y)) throw new Untranslatable();
      const character = this.#next();
      if (character === '\\') body += this.#escape(flags, true);
      else body += character === '-' ? character : literal(character);
    }
    if (!flags.ignoreCase) return `[${negation}${body}]`;
    this.asciiOnly = true;
    const members = new RegExp(`[${body}]`, 'iu');
    const letters = [...'abcdefghijklmnopqrstuvwxyz'].filter((letter) => members.test(letter)).join('');
    return `[${negation}${body.replace(/(?<!\\)-$/, '\\-')}${letters}${letters.toUpperCase()}]`;
  }

  #escape(flags: Flags, inClass: boolean): string {
    const code = this.#take(/x[0-7][\da-fA-F]|u[\da-fA-F]{4}/y);
    if (code && !flags.ignoreCase) return `\\${code[0]}`;
    if (code) throw new Untranslatable();
    const property = POSIX_CLASSES[this.#take(/p\{(\w+)\}/y)?.[1]!.toLowerCase() ?? ''];
    if (typeof property === 'string' && !flags.ignoreCase) {
      this.asciiOnly = true;
      return inClass ? property : `[${property}]`;
    }
    if (this.#pattern[this.#at - 1] === '}') throw new Untranslatable();
    const character = this.#next();
    if (!/[a-zA-Z\d]/.test(character)) return literal(character);
    const known = (inClass ? CLASS_ESCAPES : ESCAPES)[character];
    if (known) return known;
    if ('dDwWnrtfv'.includes(character)) return `\\${character}`;
    if (character === '0' && !/\d/.test(this.#pattern[this.#at] ?? '')) return '\\x00';
    if (!(inClass ? 'S' : 'bB').includes(character)) throw new Untranslatable();
    this.asciiOnly = true;
    return `\\${character}`;
  }
}

const MAX_CACHED = 2000;
const MAX_RESULTS = 50_000;
const translations = new Map<string, Translation | undefined>();

function translate(pattern: string): Translation | undefined {
  let translation = translations.get(pattern);
  if (translation || translations.has(pattern)) return translation;
  try {
    const translator = new Translator(pattern);
    const regex = new RegExp(translator.translate(), 'u');
    // Ruby does not number plain groups beside named ones.
    const mixesGroups = /\(\?<\w/.test(regex.source) && /\((?!\?)/.test(regex.source);
    const { asciiOnly, degree } = translator;
    if (!mixesGroups) translation = { regex, asciiOnly, degree, results: new Map() };
  } catch {
    // Refused by us or by JavaScript: either way the pattern is unknown.
  }
  if (translations.size === MAX_CACHED) translations.clear();
  translations.set(pattern, translation);
  return translation;
}

const worstSteps = ({ degree }: Translation, text: string): number => (text.length + 2) ** (degree + 1);

function translationFor(pattern: string, text: string): Translation | undefined {
  const translation = translate(pattern);
  return translation?.asciiOnly && /[\u0080-\uffff]/.test(text) ? undefined : translation;
}

let resultCount = 0;

function remember<Result extends RegExpExecArray | boolean>(
  { results }: Translation,
  text: string,
  result: Result,
): Result {
  if (++resultCount % MAX_RESULTS === 0) for (const translation of translations.values()) translation?.results.clear();
  results.set(text, result);
  return result;
}

/**
 * Matches as Ruby would. Gives the match, null for none, and undefined if that cannot be known: the pattern has no
 * faithful translation, or it backtracks without end.
 */
export function matchRegex(pattern: string, text: string): RegExpExecArray | null | undefined {
  const translation = translationFor(pattern, text);
  if (!translation) return undefined;
  const known = translation.results.get(text);
  if (known !== undefined && known !== true) return known || null;
  const match = matchInTime(`the regex /${pattern}/`, translation.regex, worstSteps(translation, text), text);
  return match === undefined ? undefined : remember(translation, text, match ?? false) || null;
}

/** Every match in turn, as `scan` and `gsub` find them. Undefined where `matchRegex` would be. */
export function matchAll(pattern: string, text: string): RegExpExecArray[] | undefined {
  const first = matchRegex(pattern, text);
  if (!first) return first === null ? [] : undefined;
  const translation = translate(pattern)!;
  return withinTimeLimit(`the regex /${pattern}/`, worstSteps(translation, text), () => [
    ...text.matchAll(new RegExp(translation.regex, 'gu')),
  ]);
}

function linearOf({ source }: RegExp): Re2.RE2JS | null {
  // Loaded here, since most runs have no use for it.
  const { RE2JS } = require('re2js') as typeof Re2;
  const plain = source.replaceAll(LINE_START, '^').replaceAll(LINE_END, '$').replaceAll(LAST_LINE_END, '$');
  try {
    return RE2JS.compile(RE2JS.translateRegExp(plain));
  } catch {
    return null;
  }
}

/**
 * Whether `matchRegex` finds a match. Patterns such as stdlib's for paths could backtrack without end, and are tried on
 * thousands of values, so where it can this uses an engine that never backtracks, and needs no timer.
 */
export function testRegex(pattern: string, text: string): boolean | undefined {
  const translation = translationFor(pattern, text);
  if (!translation) return undefined;
  const known = translation.results.get(text);
  if (known !== undefined) return known !== false;
  if (needsTimer(worstSteps(translation, text)) && !text.includes('\n')) {
    if (translation.linear === undefined) translation.linear = linearOf(translation.regex);
    if (translation.linear) return remember(translation, text, translation.linear.test(text));
  }
  const match = matchRegex(pattern, text);
  return match === undefined ? undefined : match !== null;
}

/**
 * For a pattern that is a fixed beginning or one set of first characters, whether a text that starts so can match.
 * True when in doubt.
 */
export function mayMatchStart(pattern: string, prefix: string): boolean {
  // Only `\A`: the unknown rest could hold a line break, after which `^` matches.
  const start = /^\\A\(*((?:\\[^a-zA-Z\d]|[\w/:-])+|\[[^\][]+\])([*?{]?)/.exec(pattern);
  if (!start || prefix === '' || hasOptionalStart(pattern)) return true;
  const atoms = start[1]!.startsWith('[') ? [start[1]!] : start[1]!.match(/\\?./g)!;
  if (start[2]) atoms.pop();
  return testRegex(`\\A${atoms.slice(0, [...prefix].length).join('')}`, prefix) !== false;
}

/** Whether a choice or a repeat of the opening group lets a match begin in another way. */
function hasOptionalStart(pattern: string): boolean {
  const shape = pattern.replaceAll(/\\.|\[(?:\\.|[^\]])+\]/g, 'x');
  let openings = /^x(\(*)/.exec(shape)![1]!.length;
  let depth = 0;
  for (let at = 0; at < shape.length; at++) {
    if (shape[at] === '(') depth++;
    else if (shape[at] === '|' && depth <= openings) return true;
    else if (shape[at] === ')' && depth-- <= openings) {
      if ('*?{'.includes(shape[at + 1] ?? 'x')) return true;
      openings--;
    }
  }
  return false;
}

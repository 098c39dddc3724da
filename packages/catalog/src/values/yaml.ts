// The text that Ruby's `to_yaml` makes of a value: Psych chooses how to quote, and libyaml where to break lines.
import { plainScalar } from '@pplint/project';
import { BUDGETS } from '../budgets.ts';
import { stringify } from './print.ts';
import { Hash, isNumeric, List, ensure, unlessUnmodelled, type UNSURE, type Value } from './value.ts';

export interface YamlOptions {
  readonly indentation?: number | undefined;
  /** Negative for no limit. */
  readonly lineWidth?: number | undefined;
}

type Style = 'plain' | 'single' | 'double' | 'literal';

const UNPRINTABLE = /[^\n -~\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/u;
const OTHER_BREAK = /[\r\x85\u2028\u2029]/;
const HAS_INDICATOR = /^(?:---|\.\.\.|[#,[\]{}&*!|>'"%@`]|[-?](?: |$))|:(?: |$)| #/;
const ESCAPES: Readonly<Record<string, string>> = Object.fromEntries(
  Array.from('\0\x07\b\t\n\v\f\r\x1b"\\\x85\u2028\u2029', (character, at) => [character, '0abtnvfre"\\NLP'[at]!]),
);
/** A longer key is written after a `?`. */
const MAX_KEY_BYTES = 128;

function styleWanted(text: string): Style {
  if (/\n(?!\n?$)/.test(text)) return 'literal';
  if (text === 'y' || text === 'n' || /^[^\p{Alphabetic}\p{M}\p{Nd}\p{Pc}][^"]*$|\n\n$/u.test(text)) return 'double';
  const read = plainScalar(text, { start: 0, end: 0 });
  return read.kind === 'scalar' && read.value === text && !/^0[0-7]*[89]/.test(text) ? 'plain' : 'single';
}

/** The wanted style, if the text can be written in it. */
function styleOf(text: string): Style {
  const wanted = styleWanted(text);
  if (wanted === 'double' || UNPRINTABLE.test(text) || text.includes(' \n')) return 'double';
  if (wanted === 'literal') return text.endsWith(' ') ? 'double' : wanted;
  return HAS_INDICATOR.test(text) || /^ |\n| $/.test(text) ? 'single' : wanted;
}

function escaped(character: string): string {
  if (character in ESCAPES) return `\\${ESCAPES[character]}`;
  if (!UNPRINTABLE.test(character)) return character;
  const code = character.codePointAt(0)!;
  const [letter, digits] = code <= 0xff ? ['x', 2] : code <= 0xffff ? ['u', 4] : ['U', 8];
  return `\\${letter}${code.toString(16).toUpperCase().padStart(digits, '0')}`;
}

class Writer {
  text = '---';
  #column = 3;
  /** The last scalar keeps its blank lines, so the document needs an end mark. */
  #isOpen = false;
  readonly #seen = new Set<Value>();
  readonly #step: number;
  readonly #width: number;
  /** Psych folds a string that is longer than a width that was asked for. */
  readonly #longest: number;

  constructor({ indentation = 2, lineWidth }: YamlOptions) {
    this.#step = indentation >= 2 && indentation <= 9 ? indentation : 2;
    this.#longest = lineWidth === undefined || lineWidth < 0 ? Infinity : lineWidth;
    this.#width = lineWidth === -1 ? Infinity : lineWidth !== undefined && lineWidth > 2 * this.#step ? lineWidth : 80;
  }

  document(value: Value): string {
    this.#node(value, 0, 'root');
    this.#startLine(0);
    return this.#isOpen ? `${this.text}...\n` : this.text;
  }

  #put(text: string): void {
    this.text += text;
    this.#column = text === '\n' ? 0 : this.#column + [...text].length;
  }

  #startLine(indent: number): void {
    if (this.#column > 0) this.#put('\n');
    this.#put(' '.repeat(indent));
  }

  /** `outer` is the indent of the key or dash that it follows. */
  #node(value: Value, outer: number, after: 'root' | 'key' | 'dash'): void {
    ensure(this.text.length <= BUDGETS.characters && outer <= BUDGETS.nesting);
    if (!(value instanceof List || value instanceof Hash)) {
      if (value === undefined) return;
      this.#put(' ');
      return this.#scalar(value, outer + this.#step);
    }
    // Ruby may hold one object here too, and would then write an alias.
    ensure(!this.#seen.has(value));
    this.#seen.add(value);
    const isList = value instanceof List;
    const indent = after === 'root' || (isList && after === 'key') ? outer : outer + this.#step;
    let count = 0;
    for (const [key, item] of isList ? value.items.entries() : value.entries) {
      if (count++ === 0 && after === 'dash') this.#put(' '.repeat(this.#step - 1));
      else this.#startLine(indent);
      if (!isList) this.#scalar(key);
      this.#put(isList ? '-' : ':');
      this.#node(item, indent, isList ? 'dash' : 'key');
    }
    if (count === 0) this.#put(isList ? ' []' : ' {}');
  }

  /** A key has no `indent`, since it stays on one line. */
  #scalar(value: Value, indent?: number): void {
    if (typeof value !== 'string') {
      const text = typeof value === 'boolean' || isNumeric(value) ? stringify(value) : undefined;
      ensure(text !== undefined);
      return this.#put(text);
    }
    const isOddKey = indent === undefined && (/[\n\r]/.test(value) || Buffer.byteLength(value) > MAX_KEY_BYTES);
    const style = styleOf(value);
    ensure(!isOddKey && value !== '<<' && (styleWanted(value) === 'literal' || [...value].length <= this.#longest));
    ensure(style === 'double' || !OTHER_BREAK.test(value));
    if (style === 'literal') return this.#literal(value, indent!);
    const quote = style === 'plain' ? '' : style === 'single' ? "'" : '"';
    this.#put(quote);
    this.#flow([...value], style, indent);
    this.#put(quote);
  }

  /** A line ends at the first lone space past the width. */
  #flow(characters: readonly string[], style: Style, indent: number | undefined): void {
    characters.forEach((character, at) => {
      const [before, next] = [characters[at - 1], characters[at + 1]];
      const isInner = before !== undefined && next !== undefined && before !== ' ';
      const mayBreak = character === ' ' && indent !== undefined && isInner && (style === 'double' || next !== ' ');
      if (mayBreak && this.#column > this.#width) {
        this.#startLine(indent);
        if (next === ' ') this.#put('\\');
      } else if (style === 'double') this.#put(escaped(character));
      else if (character !== '\n') this.#put(style === 'single' && character === "'" ? "''" : character);
      else for (const text of ['\n', '\n', ' '.repeat(indent!)]) this.#put(text);
    });
  }

  #literal(text: string, indent: number): void {
    const keeps = text.endsWith('\n\n');
    this.#isOpen = keeps;
    this.#put(`|${/^[ \n]/.test(text) ? this.#step : ''}${keeps ? '+' : text.endsWith('\n') ? '' : '-'}`);
    for (const line of text.split('\n')) {
      this.#put('\n');
      if (line !== '') this.#put(' '.repeat(indent) + line);
    }
  }
}

/** Unsure of anything but wholly known plain data. */
export const toYaml = (value: Value, options: YamlOptions = {}): string | typeof UNSURE =>
  unlessUnmodelled(() => new Writer(options).document(value));

import type { YAMLError } from 'yaml';

/** Where the string starts that the error calls unclosed. */
export function openingQuote(error: YAMLError, text: string): number | undefined {
  const quote = /^Missing closing (.)quote/.exec(error.message)?.[1];
  if (!quote) return undefined;
  return text
    .slice(0, error.pos[0])
    .replace(quote === '"' ? /\\./g : /''/g, '__')
    .lastIndexOf(quote);
}

/** The end of the string or brackets that the error calls unclosed, if they do close. */
function laterClose(error: YAMLError, text: string): number | undefined {
  const quote = openingQuote(error, text);
  if (quote !== undefined) {
    const closed = /(?:"(?:[^"\\]|\\[^])*"|'(?:[^']|'')*')(?=[ \t]*(?:[\r\n#,\]}]|$))/y;
    closed.lastIndex = quote;
    return closed.test(text) ? closed.lastIndex : undefined;
  }
  if (!error.message.includes('sufficiently indented')) return undefined;
  let depth = 1;
  for (const { 0: token, index } of text.slice(error.pos[0]).matchAll(/"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|\s#.*|[[\]{}]/g)) {
    if (token === '[' || token === '{') depth++;
    else if ((token === ']' || token === '}') && --depth === 0) return error.pos[0] + index + 1;
  }
  return undefined;
}

/**
 * Ruby takes the lines inside quotes and brackets at any indent, and a colon right after an alias. The library takes
 * them only with more blanks, which this adds without changing the meaning.
 */
export class PaddedText {
  text: string;
  /** For each round, where each run of blanks ends in that round's text, and its width. */
  readonly #rounds: { readonly ends: readonly number[]; readonly width: number }[] = [];

  constructor(text: string) {
    this.text = text;
  }

  /** False if blanks cannot help. */
  padFor(error: YAMLError): boolean {
    const { text } = this;
    const aliasKeys = [...text.matchAll(/^[ -]*\*[\w-]+(?=:\s)/gm)].map((match) => match.index + match[0].length);
    if (aliasKeys.length > 0) return this.#pad(aliasKeys, 1);
    const end = laterClose(error, text);
    if (end === undefined) return false;
    const from = openingQuote(error, text) ?? Math.max(text.lastIndexOf('\n', error.pos[0]), 0);
    const lineStarts = [...text.slice(from, end).matchAll(/\n/g)].map(({ index }) => from + index + 1);
    const deepest = (text.slice(0, from).match(/^[ -]*/gm) ?? [])
      .slice(-50)
      .reduce((most, { length }) => Math.max(most, length), 0);
    return this.#pad(lineStarts, Math.min(deepest, 80) + 1);
  }

  /** The offset in the text as it was given. */
  original(offset: number): number {
    return this.#rounds.reduceRight((at, { ends, width }) => {
      let before = 0;
      for (let after = ends.length; before < after;) {
        const middle = (before + after) >>> 1;
        if (ends[middle]! <= at) before = middle + 1;
        else after = middle;
      }
      return at - width * before;
    }, offset);
  }

  #pad(offsets: readonly number[], width: number): boolean {
    if (offsets.length === 0) return false;
    this.text = [0, ...offsets].map((start, index) => this.text.slice(start, offsets[index])).join(' '.repeat(width));
    this.#rounds.push({ ends: offsets.map((offset, index) => offset + (index + 1) * width), width });
    return true;
  }
}

// Ruby's Shellwords.
import { UNSURE } from './value.ts';

export const shellEscape = (text: string): string =>
  text === '' ? "''" : text.replace(/[^\w\-.,:+/@\n]/gu, '\\$&').replaceAll('\n', "'\n'");

const PIECE = /([\t-\r ]+)|([^\t-\r \\'"]+)|'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.?)/gsy;

/** Unsure if a quote is not closed. */
export function shellSplit(text: string): string[] | typeof UNSURE {
  const words: string[] = [];
  let word: string | undefined;
  let end = 0;
  for (const [whole, gap, bare, single, double, escaped] of text.matchAll(PIECE)) {
    end += whole.length;
    if (gap === undefined) {
      const unescaped = escaped === '' || escaped === '\n' ? whole : escaped;
      word = (word ?? '') + (bare ?? single ?? double?.replace(/\\([$`"\\\n])/g, '$1') ?? unescaped);
    } else if (word !== undefined) {
      words.push(word);
      word = undefined;
    }
  }
  return end < text.length ? UNSURE : word === undefined ? words : [...words, word];
}

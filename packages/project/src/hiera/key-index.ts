import type { Files } from '../files.ts';

const WORD = /[\w:.-]+/g;
const PLAIN_KEY = /^[\w.-](?:[\w:.-]*[\w.-])?$/;

/** It errs toward yes. */
export const mayHaveKey = (text: string, key: string): boolean => !PLAIN_KEY.test(key) || text.includes(key);

/** Parsing YAML is slow, so a file is parsed only once a key is asked for that occurs in its text. */
export class KeyIndex<Item extends { readonly path: string }> {
  readonly #items: readonly Item[];
  readonly #byWord = new Map<string, number[]>();
  readonly #unreadable: number[] = [];

  /** `wordsOf` is `wordsIn`, remembered for each file. */
  constructor(items: readonly Item[], wordsOf: (path: string) => ReadonlySet<string> | undefined) {
    this.#items = items;
    for (const [index, { path }] of items.entries()) {
      const words = wordsOf(path);
      if (!words) this.#unreadable.push(index);
      for (const word of words ?? [])
        if (this.#byWord.get(word)?.push(index) === undefined) this.#byWord.set(word, [index]);
    }
  }

  /** Those whose files may have the key, in their order. */
  mayHave(key: string): readonly Item[] {
    if (!PLAIN_KEY.test(key)) return this.#items;
    const indexes = [...(this.#byWord.get(key) ?? []), ...this.#unreadable];
    return indexes.sort((a, b) => a - b).map((index) => this.#items[index]!);
  }
}

/** Without the colon that ends a key, or that starts a symbol. */
export function wordsIn(files: Files, path: string): Set<string> | undefined {
  const file = files.text(path);
  const bare = (word: string): string => word.slice(word.startsWith(':') ? 1 : 0, word.endsWith(':') ? -1 : undefined);
  return file && new Set(file.text.match(WORD)?.map(bare));
}

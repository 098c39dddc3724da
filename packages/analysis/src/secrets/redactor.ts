// Takes secrets out of a message by their values, so that it does not matter how they came into it.
import { escapeRegex } from '@pplint/base/escaping';
import type { Range } from '@pplint/grammar';
import { fileAt, type SourceFile } from '@pplint/project';
import type { Analysis } from '../analysis.ts';
import { type FileSecrets, isSecret, masked } from './in-file.ts';
import type { Secret } from './model.ts';
import { hidesValue, mayBeSecret } from './names.ts';
import { occurrencesIn, type Sought } from './search.ts';

export const REDACTED = '[redacted]';

/** Such as `postgres` or `net.ipv4.ip_forward`. */
const LIKE_A_NAME = /^[a-z]+(?:[_:/ -]+[a-z]+)*$|^[a-z]\w*(?:\.\w+)+$/i;
const NAMED_VALUE = /(?<![\w:.-])([\w:.-]+)(['"]? => )(?:'((?:\\.|[^'\\])*)'?|(\d+)\b)/g;

export class Redactor {
  readonly #analysis: Analysis;
  readonly #sources: readonly FileSecrets[];
  readonly #lists: readonly (readonly Secret[])[];
  readonly #verdicts = new Map<Sought, boolean>();

  /** `sources` are the files that the texts are made from. */
  constructor(analysis: Analysis, lists: readonly (readonly Secret[])[], sources: readonly FileSecrets[]) {
    this.#analysis = analysis;
    this.#lists = lists.filter(({ length }) => length > 0);
    this.#sources = sources;
  }

  get paths(): string[] {
    return this.#sources.map(({ file }) => file.path);
  }

  /** The files with a value that has turned up in a text so far, whether or not it was hidden. */
  pathsMet(): string[] {
    const met = new Set(Array.from(this.#verdicts.keys(), ({ secret }) => secret));
    return this.#sources.flatMap(({ file, candidates }) => (candidates.some((it) => met.has(it)) ? file.path : []));
  }

  readonly hide = (text: string): string => {
    const named = text.includes(' => ') ? text.replace(NAMED_VALUE, afterItsName) : text;
    if (this.#lists.length === 0) return named;
    let result = '';
    let copied = 0;
    for (const { start, end } of this.rangesIn(named)) {
      if (start >= copied) result += named.slice(copied, start) + REDACTED;
      copied = Math.max(copied, end);
    }
    return result + named.slice(copied);
  };

  /** For a value, written as Puppet code, that is given to the name. */
  hideUnder(name: string, code: string): string {
    return this.hide(`${name} => ${code}`).replace(/^.*? => /s, '');
  }

  /** The same plain data, with every text hidden. */
  hideIn<Data>(data: Data): Data {
    if (typeof data === 'string') return this.hide(data) as Data;
    if (typeof data !== 'object' || data === null) return data;
    if (Array.isArray(data)) return data.map((item) => this.hideIn(item)) as Data;
    // A path in the repository is no secret, and has to stay one that can be opened.
    return Object.fromEntries(
      Object.entries(data).map(([key, item]) => [
        key,
        key === 'path' && typeof item === 'string' ? item : this.hideIn(item),
      ]),
    ) as Data;
  }

  /** In the order of their starts. */
  rangesIn(text: string): Range[] {
    return occurrencesIn(text, this.#lists)
      .filter(([, sought]) => this.#isToHide(sought))
      .map(([range]) => range);
  }

  #isToHide(sought: Sought): boolean {
    if (!this.#verdicts.has(sought))
      this.#verdicts.set(sought, isSecret(this.#analysis, sought.secret) && !this.#isAlsoAName(sought.text));
    return this.#verdicts.get(sought)!;
  }

  /** Where `puppetdb` is the password of the class `puppetdb`, hiding the class's name would give the password away. */
  #isAlsoAName(text: string): boolean {
    if (!LIKE_A_NAME.test(text)) return false;
    const word = escapeRegex(text);
    const inAName = new RegExp(
      `(?:[_$/]|::|class\\s+)${word}(?![a-z\\d])|(?<![a-z\\d])${word}(?:[_/:]|['"]:|\\s*=>)`,
      'i',
    );
    return this.#sources.some(({ file, evident }) => {
      // The caller rests on this file, even if the redactor was made apart from it.
      fileAt(this.#analysis.project, file);
      const comments = 'comments' in file ? (file as SourceFile).comments : [];
      return inAName.test(file.text) && inAName.test(masked(file.text, [...evident, ...comments]));
    });
  }
}

function afterItsName(whole: string, name: string, arrow: string, text?: string, number?: string): string {
  if (!hidesValue(name) || !mayBeSecret(text ?? number!)) return whole;
  return name + arrow + (text === undefined ? REDACTED : `'${REDACTED}'`);
}

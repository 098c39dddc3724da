// Takes secrets out of a message by their values, so that it does not matter how they came into it.
import type { Range } from '@pplint/grammar';
import { escapeRegex } from '@pplint/grammar/common';
import type { Analysis } from '../analysis.ts';
import { type FileSecrets, isSecret, masked } from './in-file.ts';
import type { Secret } from './model.ts';
import { hidesValue, mayBeSecret } from './names.ts';

export const REDACTED = '[redacted]';

/** A shorter secret turns up in too many texts by chance. It is hidden where it is written, and after its name. */
const SHORTEST = 4;
/** A shorter word or number counts only if it stands alone. */
const SHORTEST_IN_A_WORD = 6;
/** Such as `postgres` or `net.ipv4.ip_forward`. */
const LIKE_A_NAME = /^[a-z]+(?:[_:/ -]+[a-z]+)*$|^[a-z]\w*(?:\.\w+)+$/i;
const NAMED_VALUE = /(?<![\w:.-])([\w:.-]+)(['"]? => )(?:'((?:\\.|[^'\\])*)'?|(\d+)\b)/g;

/** Printing a value may escape it, join its lines or change its case. */
const SKIPPED = /[\s\\]/g;
const folded = (text: string): string => text.replace(SKIPPED, '').toLowerCase();

/** For each unit of the folded text, where it stands in the text. */
function offsetsIn(text: string): number[] {
  return text.split('').flatMap((unit, at) => Array.from(folded(unit).split(''), () => at));
}

function commonLength(text: string, at: number, secret: string): number {
  let length = 0;
  while (length < secret.length && text[at + length] === secret[length]) length++;
  return length;
}

interface Sought {
  readonly secret: Secret;
  readonly text: string;
  readonly plain: string;
}

export class Redactor {
  readonly #analysis: Analysis;
  readonly #sources: readonly FileSecrets[];
  /** By their first characters. */
  readonly #sought = new Map<string, Sought[]>();
  readonly #verdicts = new Map<Sought, boolean>();

  /** `sources` are the files that the texts are made from. */
  constructor(analysis: Analysis, secrets: Iterable<Secret>, sources: readonly FileSecrets[]) {
    this.#analysis = analysis;
    this.#sources = sources;
    for (const secret of secrets) {
      // A message may show one line, and Hiera fills in the gaps.
      for (const text of secret.text.split(/\n|%\{[^}]*\}/)) {
        const plain = folded(text);
        if (plain.length < SHORTEST) continue;
        const [key, sought] = [plain.slice(0, SHORTEST), { secret, text: text.trim(), plain }];
        if (!this.#sought.get(key)?.push(sought)) this.#sought.set(key, [sought]);
      }
    }
  }

  readonly hide = (text: string): string => {
    const named = text.includes(' => ') ? text.replace(NAMED_VALUE, afterItsName) : text;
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
  *rangesIn(text: string): Generator<Range> {
    if (this.#sought.size === 0) return;
    const plain = folded(text);
    let offsets: number[] | undefined;
    for (let at = 0; at + SHORTEST <= plain.length; at++) {
      for (const sought of this.#sought.get(plain.slice(at, at + SHORTEST)) ?? []) {
        const length = commonLength(plain, at, sought.plain);
        const next = plain[at + length];
        const isWhole = length === sought.plain.length;
        if (!isWhole && next !== '…' && next !== "'") continue;
        offsets ??= offsetsIn(text);
        const found = { start: offsets[at]!, end: offsets[at + length - 1]! + 1 };
        // Cut short, or the first word of a command.
        const isPart = next === '…' || sought.text.startsWith(`${text.slice(found.start, found.end)} `);
        if ((isWhole ? !isByChance(text, found) : isPart) && this.#isToHide(sought)) yield found;
      }
    }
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
    const inAName = new RegExp(`(?:[_$/]|::|class )${word}(?![a-z\\d])|(?<![a-z\\d])${word}(?:[_/:]|['"]:| *=>)`, 'i');
    return this.#sources.some(
      ({ file, evident }) => inAName.test(file.text) && inAName.test(masked(file.text, evident)),
    );
  }
}

function afterItsName(whole: string, name: string, arrow: string, text?: string, number?: string): string {
  if (!hidesValue(name) || !mayBeSecret(text ?? number!)) return whole;
  return name + arrow + (text === undefined ? REDACTED : `'${REDACTED}'`);
}

function isByChance(text: string, { start, end }: Range): boolean {
  if (end - start >= SHORTEST_IN_A_WORD && !/\s/.test(text.slice(start, end))) return false;
  const [before = '', found, after = ''] = [text[start - 1], text.slice(start, end), text[end]];
  if (/^\d+$/.test(found)) return /\d/.test(before + after);
  return /^[a-z\s]+$/i.test(found) && /[a-z]/i.test(before + after);
}

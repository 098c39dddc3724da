import type { Range } from '@pplint/grammar';
import { Cursor, isGap } from './cursor.ts';
import { blockText, plainText, quotedText } from './scalar-text.ts';

/** `list`, `map` and `dedent` are the brackets that indentation stands for, and `?` also precedes each plain key. */
// prettier-ignore
export type TokenKind =
  | 'plain' | 'quoted' | 'block' | 'alias' | 'anchor' | 'tag' | 'directive' | 'list' | 'map' | 'dedent' | 'end'
  | '---' | '...' | '[' | ']' | '{' | '}' | ',' | '-' | '?' | ':';

export interface Token extends Range {
  readonly kind: TokenKind;
  readonly text: string;
}

/** A token that is a key if a colon follows on its line. */
interface PossibleKey {
  readonly token: Token;
  readonly lineStart: number;
  readonly brackets: number;
  /** It stands where only a key can. */
  readonly isRequired: boolean;
}

const MAX_KEY_LENGTH = 1024;
const STRICT_NAME = /[\w-]+(?=[ \t\r\n,\]}]|:(?:[ \t\r\n]|$)|$)/y;
const LENIENT_NAME = /[^ \t\r\n,[\]{}/.*&]+(?=[ \t\r\n,\]}]|$)/y;
const TAG = /!<[\w;/?:@&=+$.%!~*'(),[\]-]+>|![\w;/?:@&=+$.%!~*'()-]*/y;
const TAG_WITH_MARKS = /[\w;/?:@&=+$.%!~*'(),[\]-]*/y;

const mark = (kind: TokenKind, at: number): Token => ({ kind, text: '', start: at, end: at });

/** The tokens of YAML 1.1, read no further than is asked for: Ruby never sees what follows the first document. */
export class Tokens {
  readonly cursor: Cursor;
  /** The last one taken that is in the text. */
  last = mark('---', 0);
  readonly #queue: Token[] = [];
  readonly #outerIndents: number[] = [];
  /** At most one for the block, and one for each open bracket, outermost first. */
  readonly #keys: PossibleKey[] = [];
  #mayStartKey = true;

  constructor(text: string) {
    this.cursor = new Cursor(text);
  }

  peek(): Token {
    while (this.#queue.length === 0 || this.#isUndecided(this.#queue[0]!)) this.#scan();
    return this.#queue[0]!;
  }

  next(): Token {
    const token = this.peek();
    this.#queue.shift();
    if (token.end > token.start) this.last = token;
    return token;
  }

  accept(kind: TokenKind): Token | undefined {
    return this.peek().kind === kind ? this.next() : undefined;
  }

  #isUndecided(token: Token): boolean {
    this.#dropStaleKeys();
    return this.#keys[0]?.token === token;
  }

  #dropStaleKeys(): void {
    const { lineStart, at } = this.cursor;
    const keys = this.#keys;
    while (keys[0] && (keys[0].lineStart !== lineStart || at - keys[0].token.start > MAX_KEY_LENGTH))
      this.#abandon(keys.shift());
  }

  #takeKey(): PossibleKey | undefined {
    return this.#keys.at(-1)?.brackets === this.cursor.brackets ? this.#keys.pop() : undefined;
  }

  #abandon(key: PossibleKey | undefined): void {
    const message = 'expected `key: value` here: check the colon, the space after it and the indent';
    if (key?.isRequired) this.cursor.refuse(message, key.token.start, key.token.end);
  }

  #skipGap(): void {
    const { cursor } = this;
    for (;;) {
      const char = cursor.peek();
      if (char === ' ') cursor.at++;
      else if (char === '#') cursor.take(/[^\r\n]*/y);
      else if (char === '\t') {
        if (cursor.brackets === 0 && this.#mayStartKey) cursor.refuseTab();
        cursor.doubtTab();
        cursor.at++;
      } else if (char === '\uFEFF' && cursor.column === 0) {
        if (cursor.at > 0) cursor.doubt('libyaml', 'a byte order mark inside a file', 'delete it');
        cursor.lineStart = ++cursor.at;
      } else if (!cursor.takeBreak()) return;
      else if (cursor.brackets === 0) this.#mayStartKey = true;
    }
  }

  #openBlock(kind: 'list' | 'map', start: number, index = this.#queue.length): void {
    const { cursor } = this;
    if (cursor.brackets > 0 || start - cursor.lineStart <= cursor.indent) return;
    this.#outerIndents.push(cursor.indent);
    cursor.indent = start - cursor.lineStart;
    this.#queue.splice(index, 0, mark(kind, start));
  }

  #closeBlocks(column: number): void {
    const { cursor } = this;
    while (cursor.brackets === 0 && cursor.indent > column) {
      cursor.indent = this.#outerIndents.pop()!;
      this.#queue.push(mark('dedent', cursor.at));
    }
  }

  #scan(): void {
    const { cursor } = this;
    this.#skipGap();
    this.#dropStaleKeys();
    this.#closeBlocks(cursor.column);
    const char = cursor.peek();
    const isAlone = isGap(cursor.peek(1));
    const inBrackets = cursor.brackets > 0;
    if (char === undefined || cursor.atDocumentMarker() || (char === '%' && cursor.column === 0)) this.#boundary();
    else if (char === ']' || char === '}' || char === ',') this.#separator(char);
    else if (char === ':' && (isAlone || inBrackets)) this.#colon();
    else if (char === '-' && isAlone) this.#entry('-');
    else if (char === '?' && (isAlone || (inBrackets && this.#mayStartKey))) this.#entry('?');
    else if ((char === '|' || char === '>') && !inBrackets) {
      this.#abandon(this.#takeKey());
      this.#queue.push({ kind: 'block', start: cursor.at, ...blockText(cursor) });
      this.#mayStartKey = true;
    } else this.#nodeStart(char);
  }

  #pushMark(kind: TokenKind, mayStartKey: boolean): void {
    this.#queue.push({ kind, text: '', start: this.cursor.at, end: ++this.cursor.at });
    this.#mayStartKey = mayStartKey;
  }

  /** The end of the text, `---`, `...` or a directive. */
  #boundary(): void {
    const { cursor } = this;
    const start = cursor.at;
    this.#closeBlocks(-1);
    for (const key of this.#keys.splice(0)) this.#abandon(key);
    this.#mayStartKey = false;
    const text = cursor.take(/---|\.\.\.|%[\w-]+(?:[ \t][^\r\n]*)?(?![^\r\n])/y);
    if (!text && cursor.peek()) cursor.refuse('a key or value that starts with % needs quotes');
    const kind = text.startsWith('%') ? 'directive' : ((text || 'end') as TokenKind);
    this.#queue.push({ kind, text, start, end: cursor.at });
  }

  #separator(char: ']' | '}' | ','): void {
    this.#abandon(this.#takeKey());
    if (char !== ',' && this.cursor.brackets > 0) this.cursor.brackets--;
    this.#pushMark(char, char === ',');
  }

  #entry(char: '-' | '?'): void {
    const { cursor } = this;
    if (cursor.brackets === 0 && !this.#mayStartKey) {
      const advice = char === '-' ? 'a list starts on the line below its key, and ' : '';
      cursor.refuse(`${advice}a value that starts with ${char} needs quotes`);
    }
    this.#openBlock(char === '-' ? 'list' : 'map', cursor.at);
    this.#abandon(this.#takeKey());
    this.#pushMark(char, char === '-' || cursor.brackets === 0);
  }

  #colon(): void {
    const { cursor } = this;
    const key = this.#takeKey()?.token;
    if (key) {
      const index = this.#queue.lastIndexOf(key);
      this.#queue.splice(index, 0, mark('?', key.start));
      this.#openBlock('map', key.start, index);
    } else if (cursor.brackets === 0 && !this.#mayStartKey) {
      const { kind, start } = this.#queue.at(-1) ?? this.last;
      cursor.refuse(
        kind === 'plain' && start < cursor.lineStart
          ? 'this key reads as more of the value above it: check the indent, and the colon of the line above'
          : "a value that holds ': ' or ends in ':' needs quotes",
      );
    } else this.#openBlock('map', cursor.at);
    this.#pushMark(':', !key && cursor.brackets === 0);
  }

  #nodeStart(char: string): void {
    const { cursor } = this;
    const { lineStart, brackets } = cursor;
    const isRequired = brackets === 0 && cursor.column === cursor.indent;
    if (this.#mayStartKey) this.#abandon(this.#takeKey());
    const token = this.#nodeToken(char);
    if (this.#mayStartKey) this.#keys.push({ token, lineStart, brackets, isRequired });
    this.#queue.push(token);
    const opens = char === '[' || char === '{';
    if (opens) cursor.brackets++;
    this.#mayStartKey = opens || (token.kind === 'plain' && cursor.lineStart > token.end);
  }

  #nodeToken(char: string): Token {
    const { cursor } = this;
    const start = cursor.at;
    if (char === '[' || char === '{') return { kind: char, text: '', start, end: ++cursor.at };
    if (char === '"' || char === "'") return { kind: 'quoted', start, ...quotedText(cursor) };
    if (char === '!') return { kind: 'tag', text: this.#tag(), start, end: cursor.at };
    if (char === '*' || char === '&')
      return { kind: char === '*' ? 'alias' : 'anchor', text: this.#name(), start, end: cursor.at };
    if ('%@`|>'.includes(char)) cursor.refuse(`a value that starts with ${char} needs quotes`);
    if (char === '?' && cursor.brackets > 0)
      cursor.doubt('libyaml', 'a value that starts with ? inside [ ] or { }', 'put it in quotes');
    return { kind: 'plain', start, ...plainText(cursor) };
  }

  #name(): string {
    const { cursor } = this;
    const start = cursor.at++;
    const strict = cursor.take(STRICT_NAME);
    if (strict) return strict;
    const name = cursor.take(LENIENT_NAME);
    const rule = "an anchor's name has only letters, digits, _ and -";
    if (!name) cursor.refuse(`${rule}, and a value that starts with * or & needs quotes`, start);
    cursor.doubt('libyaml', 'this name for an anchor', rule, start, cursor.at);
    return name;
  }

  #tag(): string {
    const { cursor } = this;
    const start = cursor.at;
    const advice = 'a value that starts with ! needs quotes';
    cursor.take(TAG);
    if (cursor.brackets === 0 && cursor.take(TAG_WITH_MARKS)) cursor.doubt('libyaml', 'this tag', advice, start);
    const tag = cursor.text.slice(start, cursor.at);
    const isEnded = isGap(cursor.peek()) || (cursor.brackets > 0 && cursor.peek() === ',');
    if (!isEnded || /^![\w-]*!$|%(?![\da-f]{2})/i.test(tag)) cursor.refuse(advice, start);
    return tag;
  }
}

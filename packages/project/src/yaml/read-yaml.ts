// Puppet reads YAML 1.1 with libyaml. The libraries for JavaScript read YAML 1.2, and both take and refuse other texts.
import type { Range } from '@pplint/grammar';
import { Refused } from './cursor.ts';
import type { DataDocument, DataNode, DataProblem } from './model.ts';
import { BeyondLimit, NodeBuilder, type Pair, type Properties } from './node-builder.ts';
import { unreadable } from './unreadable.ts';
import { type Token, type TokenKind, Tokens } from './tokens.ts';

// oxlint-disable-next-line no-control-regex
const CONTROL_CHARACTER = /[\0-\x08\v\f\x0E-\x1F\x7F-\x84\x86-\x9F\uFFFE\uFFFF]/;
const OTHER_LINE_BREAK = /[\x85\u2028\u2029]/;
/** As pasted from a web page: in an indent, or after a key or a dash. */
const ODD_SPACE = /[\xA0\u2000-\u200B\u202F\u3000](?<=^ {0,80}(?:-|[\w:]{1,200}:)?.)/m;
const UNREADABLE = unreadable('yaml');
const NO_PROPERTIES: Properties = {};
const COLLECTION_STARTS = new Set<TokenKind>(['list', 'map', '[', '{']);
const ITEM_STARTS = new Set<TokenKind>(['plain', 'quoted', 'alias', 'anchor', 'tag', '[', '{', '?']);
const DOCUMENT_ENDS = new Set<TokenKind>(['end', '---', '...', 'directive']);

const codeOf = (char: string): string => `U+${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`;

class Parser {
  readonly #tokens: Tokens;
  readonly #builder: NodeBuilder;
  readonly #tagPrefixes = new Map([['!!', 'tag:yaml.org,2002:']]);

  constructor(text: string) {
    this.#tokens = new Tokens(text);
    this.#builder = new NodeBuilder(text);
  }

  document(): DataDocument {
    const tokens = this.#tokens;
    this.#directives();
    if (!tokens.accept('---') && tokens.peek().kind === '...') this.#unexpected();
    const root = this.#node();
    if (tokens.last.kind === '---' && !DOCUMENT_ENDS.has(tokens.peek().kind)) this.#unexpected();
    const stop = tokens.peek().start;
    const doubts = [...tokens.cursor.doubts.values(), ...unreadRest(tokens.cursor.text, stop)];
    const { duplicates, unloadable, firstAlias } = this.#builder;
    const isEmpty = root.kind === 'scalar' && root.value === null;
    return {
      format: 'yaml',
      root: isEmpty ? undefined : root,
      errors: [],
      doubts,
      unloadable,
      firstAlias,
      readable: true,
      duplicates,
    };
  }

  #directives(): void {
    const tokens = this.#tokens;
    while (tokens.peek().kind === 'directive') {
      const { text, start, end } = tokens.next();
      const [name, first = '', second] = text.split(/[ \t]+/);
      if (name === '%TAG' && second) this.#tagPrefixes.set(first, second);
      else if (name !== '%YAML' || !/^1\.[12]$/.test(first))
        tokens.cursor.doubt('libyaml', 'this directive', 'delete the line', start, end);
      const { kind } = tokens.peek();
      if (kind !== '---' && kind !== 'directive')
        tokens.cursor.refuse('a key that starts with % needs quotes, and a directive a line of --- below', start, end);
    }
  }

  /** Where there is none, it is null. The list below a key may be indented no more than the key. */
  #node(isBelowKey = false): DataNode {
    const tokens = this.#tokens;
    const alias = tokens.accept('alias');
    if (alias) return this.#builder.alias(alias);
    const properties = this.#properties();
    const token = tokens.peek();
    const { kind } = token;
    if (kind === 'plain' || kind === 'quoted' || kind === 'block')
      return this.#builder.scalar(tokens.next(), properties);
    const isCollection = COLLECTION_STARTS.has(kind) || (kind === '-' && isBelowKey);
    return isCollection ? this.#builder.collection(token, properties, () => this.#content()) : this.#empty(properties);
  }

  #content(): DataNode {
    const first = this.#tokens.peek();
    const builder = this.#builder;
    if (first.kind === 'map') return builder.map(this.#blockMap(), this.#since(first));
    if (first.kind === '{') return builder.map(this.#bracketed('}', this.#bracketedPair), this.#since(first));
    const items = first.kind === '[' ? this.#bracketed(']', this.#bracketedItem) : this.#blockList();
    return builder.list(items, this.#since(first));
  }

  #since({ start }: Range): Range {
    return { start, end: this.#tokens.last.end };
  }

  #empty(properties = NO_PROPERTIES): DataNode {
    const { end } = this.#tokens.last;
    return this.#builder.scalar({ kind: 'plain', text: '', start: end, end }, properties);
  }

  #properties(): Properties {
    const tokens = this.#tokens;
    const first = tokens.accept('anchor');
    const written = tokens.accept('tag');
    const anchor = first ?? tokens.accept('anchor');
    return anchor || written ? { anchor: anchor?.text, tag: written && this.#fullTag(written) } : NO_PROPERTIES;
  }

  #fullTag(tag: Token): Token {
    if (tag.text.startsWith('!<')) return { ...tag, text: tag.text.slice(2, -1) };
    const handle = /^![\w-]*!/.exec(tag.text)?.[0] ?? '!';
    const prefix = this.#tagPrefixes.get(handle) ?? (handle === '!' ? handle : undefined);
    if (!prefix) this.#tokens.cursor.refuse('a value that starts with ! needs quotes', tag.start, tag.end);
    return { ...tag, text: prefix + tag.text.slice(handle.length) };
  }

  #blockList(): DataNode[] {
    const tokens = this.#tokens;
    const isIndented = tokens.accept('list');
    const items: DataNode[] = [];
    while (tokens.accept('-')) items.push(this.#node());
    if (isIndented && !tokens.accept('dedent')) this.#unexpected();
    return items;
  }

  #blockMap(): Pair[] {
    const tokens = this.#tokens;
    const pairs: Pair[] = [];
    tokens.next();
    while (tokens.accept('?')) pairs.push(this.#pair(true));
    if (!tokens.accept('dedent')) this.#unexpected();
    return pairs;
  }

  #pair(isInBlock = false): Pair {
    const key = this.#node(isInBlock);
    return [key, this.#tokens.accept(':') ? this.#node(isInBlock) : this.#empty()];
  }

  #bracketed<Item>(closer: ']' | '}', item: () => Item): Item[] {
    const tokens = this.#tokens;
    const opener = tokens.next();
    const items: Item[] = [];
    while (ITEM_STARTS.has(tokens.peek().kind)) {
      items.push(item());
      if (!tokens.accept(',')) break;
    }
    if (tokens.accept(closer)) return items;
    const { kind, start, end } = tokens.peek();
    if (DOCUMENT_ENDS.has(kind)) tokens.cursor.refuse(`a closing ${closer} is missing`, opener.start);
    const wantsItem = tokens.last === opener || tokens.last.kind === ',';
    const message = !wantsItem
      ? `a comma or a closing ${closer} is missing before this`
      : kind === ':'
        ? 'inside [ ] and { }, a value that starts with : needs quotes'
        : 'this is out of place: check the brackets and commas';
    return tokens.cursor.refuse(message, start, end);
  }

  readonly #bracketedPair = (): Pair => (this.#tokens.accept('?') ? this.#pair() : [this.#node(), this.#empty()]);

  /** `[a: 1]` holds a hash. */
  readonly #bracketedItem = (): DataNode => {
    const key = this.#tokens.accept('?');
    if (!key) return this.#node();
    return this.#builder.collection(key, NO_PROPERTIES, () => this.#builder.map([this.#pair()], this.#since(key)));
  };

  /** For what cannot follow the last entry of a block. */
  #unexpected(): never {
    const { last, cursor } = this.#tokens;
    const { start } = this.#tokens.peek();
    const spansLines = (from: number, to: number): boolean => /[\r\n]/.test(cursor.text.slice(from, to));
    if (spansLines(last.end - 1, start) || last.kind === 'block')
      return cursor.refuse('this line is not indented like the others of its block', start);
    if (last.kind === 'quoted' && spansLines(last.start, last.end))
      return cursor.refuse(`this ${cursor.text[last.start]} is not closed where its value ends`, last.start);
    return cursor.refuse(
      last.kind === 'quoted' || last.kind === ']' || last.kind === '}'
        ? 'the value has ended before this: check its quotes and brackets'
        : 'this is out of place: a value that starts with it needs quotes',
      start,
    );
  }
}

/** Ruby stops where the first document ends, and says nothing of the rest. */
function unreadRest(text: string, stop: number): DataProblem[] {
  const rest = text.slice(stop);
  const index = rest.replace(/^(?:---|\.\.\.)(?!\S)|#.*/gm, ({ length }) => ' '.repeat(length)).search(/\S/);
  if (index === -1) return [];
  const help =
    index > 0 ? 'remove the --- or ... above it' : 'the first value has ended here: check how the file starts';
  return [{ start: stop + index, end: stop + index + 1, message: 'Puppet reads nothing from here on', help }];
}

function characterProblem(pattern: RegExp, text: string, wording: string, help = 'delete it'): DataProblem[] {
  const start = text.search(pattern);
  return start === -1 ? [] : [{ start, end: start + 1, message: wording.replace('_', codeOf(text[start]!)), help }];
}

export function readYaml(text: string): DataDocument {
  const errors = characterProblem(CONTROL_CHARACTER, text, 'YAML cannot hold the control character _');
  if (errors.length > 0) return { ...UNREADABLE, errors };
  const oddities = [
    ...characterProblem(OTHER_LINE_BREAK, text, 'Puppet may take _ for the end of the line'),
    ...characterProblem(ODD_SPACE, text, 'this is _, which YAML does not take for a space', 'type a plain space'),
  ];
  try {
    const document = new Parser(text).document();
    return { ...document, doubts: [...document.doubts, ...oddities] };
  } catch (error) {
    if (error instanceof Refused) return { ...UNREADABLE, errors: [error.problem], doubts: oddities };
    if (error instanceof BeyondLimit) return { ...UNREADABLE, beyondLimit: error.message };
    throw error;
  }
}

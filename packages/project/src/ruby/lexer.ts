import type { Range } from '@pplint/grammar';

/** `dynamic` is a string, symbol, regex or word list that interpolates. A `label` is `name:`. */
type RubyTokenKind =
  'name' | 'label' | 'symbol' | 'string' | 'dynamic' | 'regex' | 'words' | 'number' | 'operator' | 'newline';

export interface RubyToken extends Range {
  readonly kind: RubyTokenKind;
  /** Without quotes, colons or slashes. */
  value: string;
}

export interface RubyProblem extends Range {
  readonly message: string;
}

const BLANK = /(?:[ \t\r\f\v\uFEFF]|\\\r?\n)+|#[^\n]*/y;
const NAME = /(?:@@?|\$)?[\p{L}_][\p{L}\p{N}_]*(?:[?!](?!=[^>~=]))?|\$[^\s\w]|\$\d+/uy;
const SYMBOL =
  /:(?:@{0,2}[\p{L}_][\p{L}\p{N}_]*(?:[?!]|=(?![>~=]))?|\[\]=?|<=>|===?|=~|<<|>>|[+\-*/%&|<>](?=[\s,)]))/uy;
const NUMBER = /\d\w*(?:\.\d\w*)*/y;
const HEREDOC = /<<([-~]?)(?:(\w+)|'([^'\n]*)'|"([^"\n]*)")/y;
const PERCENT = /%([qQwWiIrxs]?)([^\w\s])/y;
const CHARACTER = /\?\\?\S(?!\w)/y;
const OPERATOR = /=>|::|->|&\.|<=>|===?|=~|![=~]|\|\|=?|&&=?|<<=?|>>=?|\*\*|\.{2,3}|[-+*/%<>|&]=|[^]/y;
/** What neither opens, closes nor escapes in any literal. */
const PLAIN_TEXT = /[\w\s]+/y;
const REGEX_FLAGS = /[imxounse]*/y;
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}', '<': '>' };
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r', s: ' ', '\n': '' };

/** Enough of Ruby's lexer to tell code from strings, regexes and comments. It takes any text. */
class Lexer {
  readonly tokens: RubyToken[] = [];
  problem: RubyProblem | undefined;
  readonly #text: string;
  #at = 0;
  #heredocs: { token: RubyToken; tag: string }[] = [];

  constructor(text: string) {
    this.#text = text;
    while (this.#at < text.length) this.#next();
  }

  #peek(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at;
    return pattern.exec(this.#text);
  }

  /** The same without groups, which is quicker. */
  #match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.#at;
    return pattern.test(this.#text) ? this.#text.slice(this.#at, pattern.lastIndex) : undefined;
  }

  #push(kind: RubyTokenKind, value: string, end: number): RubyToken {
    const token = { kind, value, start: this.#at, end };
    this.tokens.push(token);
    this.#at = end;
    return token;
  }

  #next(): unknown {
    const text = this.#text;
    const at = this.#at;
    const char = text[at]!;
    if (char === '\n') return this.#newline();
    if ('(),[]{}'.includes(char)) return this.#push('operator', char, at + 1);
    BLANK.lastIndex = at;
    if (BLANK.test(text)) return (this.#at = BLANK.lastIndex);
    if (at === 0 || text[at - 1] === '\n') {
      if (text.startsWith('__END__', at)) return (this.#at = text.length);
      if (text.startsWith('=begin', at))
        return (this.#at = this.#endOfLine(text.indexOf('\n=end', at) + 1 || text.length));
    }
    const name = this.#match(NAME);
    if (name) {
      const end = at + name.length;
      const isLabel = text[end] === ':' && text[end + 1] !== ':' && this.tokens.at(-1)?.value !== '?';
      return isLabel ? this.#push('label', name, end + 1) : this.#push('name', name, end);
    }
    if (char === "'" || char === '"' || char === '`') return this.#quoted('string', 1, char, char !== "'");
    if (char === ':' && /['"]/.test(text[at + 1] ?? ''))
      return this.#quoted('symbol', 2, text[at + 1]!, text[at + 1] === '"');
    const symbol = char === ':' ? this.#match(SYMBOL) : undefined;
    if (symbol) return this.#push('symbol', symbol.slice(1), at + symbol.length);
    const number = this.#match(NUMBER);
    if (number) return this.#push('number', number, at + number.length);
    if ('/%<?'.includes(char) && this.#expectsValue() && this.#literal(char)) return;
    const operator = this.#match(OPERATOR)!;
    return this.#push(operator === ';' ? 'newline' : 'operator', operator, at + operator.length);
  }

  /** `a /b/` passes a regex, and `a / b` and `a/b` divide. */
  #expectsValue(): boolean {
    const last = this.tokens.at(-1);
    if (!last || last.kind === 'newline' || last.kind === 'label') return true;
    if (last.kind === 'operator') return !/^[)\]}.]$/.test(last.value);
    if (last.kind !== 'name' || last.value === 'def') return false;
    if (/^(?:when|if|elsif|unless|and|or|not|return|then)$/.test(last.value)) return true;
    return last.end < this.#at && !/[\s=]/.test(this.#text[this.#at + 1] ?? '');
  }

  #literal(char: string): RubyToken | undefined {
    if (char === '/') return this.#quoted('regex', 1, '/', true);
    const match = this.#peek(char === '%' ? PERCENT : char === '<' ? HEREDOC : CHARACTER);
    if (!match) return undefined;
    if (char === '%') {
      const [, type = '', opener = ''] = match;
      const kind = type === 'r' ? 'regex' : /[wi]/i.test(type) ? 'words' : 'string';
      return this.#quoted(kind, match[0].length, opener, !/[qwis]/.test(type));
    }
    const token = this.#push('string', match[0].slice(1), this.#at + match[0].length);
    if (char === '<') this.#heredocs.push({ token, tag: match[2] ?? match[3] ?? match[4]! });
    return token;
  }

  #quoted(kind: RubyTokenKind, prefix: number, opener: string, interpolates: boolean): RubyToken {
    const text = this.#text;
    const closer = CLOSERS[opener] ?? opener;
    let value = '';
    let depth = 0;
    let isDynamic = false;
    let at = this.#at + prefix;
    for (; at < text.length && (text[at] !== closer || depth-- > 0); at++) {
      const char = text[at]!;
      if (char === '\\') {
        const next = text[++at] ?? '';
        if (kind === 'regex') value += char + next;
        else if (interpolates) value += ESCAPES[next] ?? next;
        else value += next === closer || next === '\\' ? next : char + next;
      } else if (interpolates && char === '#' && text[at + 1] === '{') {
        const start = at;
        at = this.#endOfInterpolation(at + 1);
        value += text.slice(start, at + 1);
        isDynamic = true;
      } else {
        if (char === opener && opener !== closer) depth++;
        PLAIN_TEXT.lastIndex = at + 1;
        const end = PLAIN_TEXT.test(text) ? PLAIN_TEXT.lastIndex : at + 1;
        value += text.slice(at, end);
        at = end - 1;
      }
    }
    if (at >= text.length)
      this.problem ??= { start: this.#at, end: this.#at + prefix, message: `this ${opener} is never closed` };
    if (kind === 'string' && text[at + 1] === ':' && /\s/.test(text[at + 2] ?? ''))
      return this.#push('label', value, at + 2);
    REGEX_FLAGS.lastIndex = at + 1;
    const flags = (kind === 'regex' && REGEX_FLAGS.exec(text)?.[0]) || '';
    const modes = flags.replace(/[^imx]/g, '');
    const end = Math.min(at + 1 + flags.length, text.length);
    return this.#push(isDynamic ? 'dynamic' : kind, modes ? `(?${modes}:${value})` : value, end);
  }

  #endOfInterpolation(brace: number): number {
    let depth = 0;
    for (let at = brace; at < this.#text.length; at++) {
      if (this.#text[at] === '{') depth++;
      else if (this.#text[at] === '}' && --depth === 0) return at;
    }
    return this.#text.length;
  }

  #endOfLine(from: number): number {
    const end = this.#text.indexOf('\n', from);
    return end === -1 ? this.#text.length : end;
  }

  #newline(): void {
    this.#push('newline', '\n', this.#at + 1);
    if (this.#heredocs.length === 0) return;
    for (const { token, tag } of this.#heredocs.splice(0)) {
      const lines: string[] = [];
      while (this.#at < this.#text.length) {
        const line = this.#text.slice(this.#at, this.#endOfLine(this.#at));
        this.#at += line.length + 1;
        if (line.trim() === tag) break;
        lines.push(line.trimEnd());
      }
      token.value = lines.join('\n');
    }
  }
}

export function tokenizeRuby(text: string): { tokens: readonly RubyToken[]; problem: RubyProblem | undefined } {
  const { tokens, problem } = new Lexer(text);
  return { tokens, problem };
}

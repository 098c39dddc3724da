import type { Heredoc, Range } from '../ast.ts';
import type { Comment, Dialect, Token } from '../parsed.ts';
import { Problems } from '../problems.ts';
import { lexeme, type Lexeme, type Terminal } from './terminals.ts';

/** The lexer's state and output. */
export class Scanner {
  /** The file, cut short while a heredoc or a broken string bounds what is read. */
  text: string;
  readonly dialect: Dialect;
  /** Reads common slips as they were meant. Only for a file that is known to be wrong, since some are valid code. */
  readonly lenient: boolean;
  at = 0;

  /** For the parser: strings come in pieces, and a heredoc's text follows its tag. */
  readonly stream: Lexeme[] = [];
  readonly tokens: Token[] = [];
  readonly comments: Comment[] = [];
  readonly heredocs = new Map<Lexeme, Pick<Heredoc, 'tag' | 'syntax' | 'body' | 'margin'>>();
  readonly problems = new Problems();

  /** How many strings and heredocs enclose the position. */
  stringDepth = 0;
  lineIsBlank = true;
  /** The texts of the heredocs that this line opened, and the line after them. */
  pendingBodies: Range[] = [];
  afterBodies = 0;
  /** The margin of the enclosing heredoc. */
  margin = '';
  /** Each repair reads a string twice, so their number is bounded. */
  quoteRepairsLeft = 20;

  constructor(text: string, dialect: Dialect, lenient: boolean) {
    this.text = text;
    this.dialect = dialect;
    this.lenient = lenient;
  }

  get previous(): Terminal | undefined {
    return this.stream.at(-1)?.tokenType;
  }

  /** Takes the text from the position to `end` as one token. */
  emit(type: Terminal, end: number, value?: string): void {
    const text = this.text.slice(this.at, end);
    this.push(type, end, text, value ?? text);
  }

  /** Takes punctuation, whose text is its kind. */
  mark(type: Terminal): void {
    const { kind } = type;
    this.push(type, this.at + kind.length, kind, kind);
  }

  push(type: Terminal, end: number, text: string, value: string): void {
    const token = lexeme(type, this.at, end, text, value);
    this.stream.push(token);
    if (this.stringDepth === 0) this.tokens.push(token);
    this.at = end;
    this.lineIsBlank = false;
  }

  /** A token for the parser alone. */
  piece(type: Terminal, start: number, end: number, value = ''): void {
    this.stream.push(lexeme(type, start, end, this.text.slice(start, end), value));
  }

  /** A token that the parser does not see. */
  aside(type: Terminal, start: number, end: number): void {
    if (this.stringDepth === 0) this.tokens.push(lexeme(type, start, end, this.text.slice(start, end), ''));
  }

  comment(kind: Comment['kind'], end: number): void {
    if (this.stringDepth === 0) this.comments.push({ kind, start: this.at, end, text: this.text.slice(this.at, end) });
    this.at = end;
    this.lineIsBlank = false;
  }

  /** Gives a function that undoes all reading from here on. Only for the inside of a string, which adds no `tokens`. */
  checkpoint(): () => void {
    const { at, afterBodies, pendingBodies, stream, problems } = this;
    const pendingCount = pendingBodies.length;
    const streamLength = stream.length;
    const problemCount = problems.list.length;
    return () => {
      Object.assign(this, { at, afterBodies, pendingBodies });
      pendingBodies.length = pendingCount;
      stream.length = streamLength;
      problems.list.length = problemCount;
    };
  }

  /** Runs `read` as if the file ended at `end`. */
  upTo<Result>(end: number, read: () => Result): Result {
    const { text } = this;
    this.text = text.slice(0, end);
    const result = read();
    this.text = text;
    return result;
  }
}

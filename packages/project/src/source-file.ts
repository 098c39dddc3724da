import { type Dialect, type Lines, parse, type Parsed, tokensOf } from '@pplint/grammar';
import type { SourceFile, TextFile } from './model.ts';

/** A file is checked right after it is parsed, so that is when its tokens are most likely wanted. */
let lastParsed: Parsed | undefined;

/** Tokens take as much memory as the tree, and few checks want them, so they are read again on demand. */
export class ParsedFile implements SourceFile {
  readonly text: string;
  readonly dialect: Dialect;
  readonly tree: Parsed['tree'];
  readonly comments: Parsed['comments'];
  readonly errors: Parsed['errors'];
  readonly puppet8Errors: Parsed['puppet8Errors'];
  readonly recovered: boolean;
  readonly path: string;
  readonly lines: Lines;
  #tokens: Parsed['tokens'] | undefined;

  constructor({ path, text, lines }: TextFile, dialect: Dialect) {
    const parsed = (lastParsed = parse(text, dialect));
    this.text = text;
    this.dialect = dialect;
    this.tree = parsed.tree;
    this.comments = parsed.comments;
    this.errors = parsed.errors;
    this.puppet8Errors = parsed.puppet8Errors;
    this.recovered = parsed.recovered;
    this.path = path;
    this.lines = lines;
    if (parsed.errors.length > 0 || parsed.recovered) this.#tokens = parsed.tokens;
  }

  get tokens(): Parsed['tokens'] {
    return (this.#tokens ??= lastParsed?.tree === this.tree ? lastParsed.tokens : tokensOf(this.text, this.dialect));
  }
}

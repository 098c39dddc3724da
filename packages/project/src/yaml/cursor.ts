import type { DataProblem } from './model.ts';

/** Ends the reading at the place where Ruby's parser stops. */
export class Refused extends Error {
  readonly problem: DataProblem;

  constructor(start: number, end: number, message: string) {
    super(message);
    this.problem = { start, end, message };
  }
}

const TABS = 'YAML is indented with spaces, not tabs';

export const isBlank = (char: string | undefined): boolean => char === ' ' || char === '\t';
export const isBreak = (char: string | undefined): boolean => char === '\n' || char === '\r';
/** A blank, the end of the line, or the end of the text. */
export const isGap = (char: string | undefined): boolean => char === undefined || isBlank(char) || isBreak(char);

/** A place in a YAML text, and what is open there. */
export class Cursor {
  readonly text: string;
  /** By message, since one of each kind is enough. */
  readonly doubts = new Map<string, DataProblem>();
  at = 0;
  lineStart = 0;
  /** The column of the innermost block. */
  indent = -1;
  /** How many `[` and `{` are open. */
  brackets = 0;

  constructor(text: string) {
    this.text = text;
  }

  get column(): number {
    return this.at - this.lineStart;
  }

  peek(ahead = 0): string | undefined {
    return this.text[this.at + ahead];
  }

  /** Moves past what the sticky pattern matches here. */
  take(pattern: RegExp): string {
    const start = this.at;
    pattern.lastIndex = start;
    if (pattern.test(this.text)) this.at = pattern.lastIndex;
    return this.text.slice(start, this.at);
  }

  takeBreak(): boolean {
    if (!isBreak(this.peek())) return false;
    this.at += this.text.startsWith('\r\n', this.at) ? 2 : 1;
    this.lineStart = this.at;
    return true;
  }

  atDocumentMarker(): boolean {
    const { text, at } = this;
    return at === this.lineStart && (text.startsWith('---', at) || text.startsWith('...', at)) && isGap(this.peek(3));
  }

  refuse(message: string, start = this.at, end = start + 1): never {
    throw new Refused(start, Math.min(end, this.text.length), message);
  }

  /** Notes text that only one of Puppet's two parsers takes. Reading goes on, so that it hides no certain fault. */
  doubt(refuser: 'libyaml' | 'SnakeYAML', what: string, help: string, start = this.at, end = start + 1): void {
    const message =
      refuser === 'libyaml'
        ? `Puppet refuses ${what}, though Puppet Server may not`
        : `Puppet Server may refuse ${what}`;
    if (!this.doubts.has(message)) this.doubts.set(message, { start, end, message, help });
  }

  /** For a tab between two parts of a line. */
  doubtTab(): void {
    this.doubt('SnakeYAML', 'a tab here', 'use spaces');
  }

  refuseTab(): never {
    const { at } = this;
    const rest = this.take(/[ \t]*[^ \t]?/y).trim();
    const isIndent = this.text.slice(this.lineStart, at).trim() === '';
    if (!isIndent) this.refuse('this has to be a space, not a tab', at);
    this.refuse(rest === '' ? "this line holds only a tab, which Ruby's YAML parser refuses" : TABS, at);
  }
}

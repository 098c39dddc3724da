import { EmbeddedActionsParser, type IToken } from 'chevrotain';
import { T, lexeme, type Lexeme, type Terminal } from '../lexer/terminals.ts';

/** What lies before the first token and after the last. */
export const NO_TOKEN = lexeme(T.End, 0, 0, '', '');

/** Looks at the tokens around the position, and moves it. */
export abstract class Cursor extends EmbeddedActionsParser {
  protected start(tokens: Lexeme[]): void {
    this.input = tokens as IToken[];
  }

  /** The token to be taken next. While Chevrotain records the rules, it is the end of an empty file. */
  get next(): Lexeme {
    return this.peek(1);
  }

  /** `peek(0)` is the last token taken, and `peek(2)` the one after the next. */
  peek(distance: number): Lexeme {
    const token = this.LA(distance);
    return token.kind === undefined ? NO_TOKEN : token;
  }

  at(type: Terminal): boolean {
    return this.next.tokenType === type;
  }

  /** False while Chevrotain records the rules, so that it sees what the grammar does with correct code. */
  lacks(type: Terminal): boolean {
    const { tokenTypeIdx } = this.next;
    return tokenTypeIdx !== type.tokenTypeIdx && !type.categoryMatchesMap![tokenTypeIdx] && !this.RECORDING_PHASE;
  }

  /** Steps over a token that the grammar has no place for. */
  advance(): Lexeme {
    const token = this.next;
    this.SKIP_TOKEN();
    return token;
  }

  accept(type: Terminal): boolean {
    if (!this.at(type)) return false;
    this.advance();
    return true;
  }

  /** Lets the grammar take the next token for the one that was meant. */
  readAs(type: Terminal): void {
    this.next.tokenTypeIdx = type.tokenTypeIdx!;
  }
}

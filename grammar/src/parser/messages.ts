import { T, type Lexeme } from '../lexer/terminals.ts';
import { excerpt } from '../problems.ts';

/** A token as a user would name it. */
export function describe({ tokenType: type, kind, text }: Lexeme): string {
  if (type === T.End) return 'the end of the file';
  if (type === T.InterpolationEnd) return "the end of the '${…}'";
  if (kind === 'string') return 'a string';
  if (kind === 'eppText') return 'template text';
  if (kind === 'regex') return 'a regular expression';
  return `${kind === 'keyword' ? 'the keyword ' : ''}'${excerpt(text)}'`;
}

/** Advice for a token that stands where it cannot. */
export function adviceOn(token: Lexeme, previous: Lexeme, following: Lexeme): string | undefined {
  const { tokenType: type, kind } = token;
  if (type === T.Pipe && following.tokenType === T.Pipe) return "for a logical or, write 'or'";
  if (type === T.Pipe && previous.tokenType === T.EppText) {
    return "a template's parameters must come first, with no text or line break before them: open with '<%- |'";
  }
  if (type === T.Else || type === T.Elsif) {
    return previous.tokenType === T.EppText
      ? `no template text may stand between '}' and '${token.text}': write both in one tag`
      : `'${token.text}' must follow the '}' of an 'if'`;
  }
  if (type === T.Slash) return 'a path needs quotes';
  if (type === T.Less && following.tokenType === T.Percent) return "'<%' opens a tag only in the text of a template";
  if (type === T.Assign) return "to compare, write '=='";
  if (type === T.Arrow) return "'=>' belongs in a hash, selector or resource; to assign, write '='";
  if (type === T.Dot || (previous.tokenType === T.Dot && previous.end === token.start && /^\w/.test(token.text)))
    return 'text with a dot in it needs quotes';
  if (type === T.Comma && previous.tokenType === T.Comma) return 'remove the extra comma';
  if (kind === 'keyword' && !type.startsExpression) return 'to use a keyword as text, put it in quotes';
  return undefined;
}

import type { Parsed, Token } from '../parsed.ts';
import { covers } from './pieces.ts';

export function mayOpenHeredoc({ kind, text }: Token): boolean {
  return kind === 'string' && text.startsWith('"') && text.includes('@(') && text.includes('${');
}

/** A string or comment that runs on from a heredoc's line is the heredoc's text as well, so nothing there can move. */
export function hasTangledHeredoc(parsed: Parsed): boolean {
  // A file may have to read its tokens again.
  if (!parsed.text.includes('@(')) return false;
  const { text, tokens, comments } = parsed;
  return tokens.some((token) => {
    if (token.kind !== 'heredoc' && !mayOpenHeredoc(token)) return false;
    const lineEnd = text.indexOf('\n', token.end);
    return covers(tokens, lineEnd) || covers(comments, lineEnd);
  });
}

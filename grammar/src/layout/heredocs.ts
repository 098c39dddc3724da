import type { Parsed, Token } from '../parsed.ts';
import { covers } from './pieces.ts';

export function mayOpenHeredoc({ kind, text }: Token): boolean {
  return kind === 'string' && text.startsWith('"') && text.includes('@(') && text.includes('${');
}

/** A string or comment that runs on from a heredoc's line is the heredoc's text as well, so nothing there can move. */
export function hasTangledHeredoc({ text, tokens, comments }: Parsed): boolean {
  if (!text.includes('@(')) return false;
  return tokens.some((token) => {
    if (token.kind !== 'heredoc' && !mayOpenHeredoc(token)) return false;
    const lineEnd = text.indexOf('\n', token.end);
    return covers(tokens, lineEnd) || covers(comments, lineEnd);
  });
}

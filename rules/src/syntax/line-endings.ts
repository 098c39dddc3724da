import type { TextContext } from '@pplint/linter/api';

/** To Puppet and to Ruby such a file is one line, so its first comment hides all the rest. */
export function reportCarriageReturns({ file: { text }, report }: Pick<TextContext, 'file' | 'report'>): void {
  const start = text.indexOf('\r');
  if (start === -1 || start >= text.trimEnd().length || text.trimEnd().includes('\n')) return;
  report({
    at: { start, end: start + 1 },
    message: 'the lines end in CR alone, so the file is read as one line, and a # comment hides all that follows',
    help: 'save it with LF or CRLF line endings',
    unproven: true,
    fix: {
      title: 'End the lines in LF',
      safety: 'unsafe',
      edits: [{ start: 0, end: text.length, text: text.replace(/\r\n?/g, '\n') }],
    },
  });
}

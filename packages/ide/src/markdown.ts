/** The fence is longer than any run of backticks in the text, so the text stays text. */
export function codeBlock(text: string, language = 'puppet'): string {
  const fence = '`'.repeat((text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), 3));
  return `${fence}${language}\n${text}\n${fence}`;
}

export const plainText = (text: string): string => text.replace(/[\\`*_[\]<>&~|#]/g, '\\$&');

export const paragraphs = (...parts: readonly (string | false | undefined)[]): string =>
  parts.filter(Boolean).join('\n\n');

/** On one line, and cut short. */
export function excerpt(text: string, length = 80): string {
  const characters = [
    ...text
      .slice(0, length * 20)
      .replace(/\s+/g, ' ')
      .trim(),
  ];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : characters.join('');
}

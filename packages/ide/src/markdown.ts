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

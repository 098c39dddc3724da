export const plainText = (text: string): string => text.replace(/[\\`*_[\]<>&~|#]/g, '\\$&');

/** For an editor that shows no Markdown. Code loses its fences and nothing else, and a link to a file its address. */
export const withoutMarkdown = (markdown: string): string =>
  markdown.replace(
    /^(`{3,})\w*\n([^]*?)\n\1$|(`+)(.+?)\3|\\([^\w\s]|_)|\*\*|\[(?=(?:\\.|[^\]\\])*\]\(file:)|\]\(file:[^)]*\)/gm,
    (_, _fence, block?: string, _ticks?: string, inline?: string, escaped?: string) => block ?? inline ?? escaped ?? '',
  );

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

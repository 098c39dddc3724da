import type { RuleContext } from '@pplint/linter/api';

/** Reports the part of each line beyond the limit, unless the line holds something that cannot be broken. */
export function reportLongLines({ file: { text }, report }: RuleContext, limit: number): void {
  for (let start = 0, end = 0; start < text.length; start = end + 1) {
    end = text.indexOf('\n', start);
    if (end === -1) end = text.length;
    if (end - start <= limit) continue;

    const line = text.slice(start, text[end - 1] === '\r' ? end - 1 : end);
    if (line.includes('://') || line.includes('template(')) continue;
    const characters = Array.from(line);
    if (characters.length <= limit) continue;
    report({
      at: { start: start + characters.slice(0, limit - 1).join('').length, end: start + line.length },
      message: `line is longer than ${limit} characters`,
      help: 'break it, or move part of it into a variable',
    });
  }
}

import type { Range } from '@pplint/grammar';
import type { Code } from './code.ts';
import { documentation } from './documentation.ts';
import { subjectsOf, targetAt } from './target.ts';

/** Of a variable in a template that many render. */
const MAX_MEANINGS = 3;

interface Hover extends Range {
  readonly markdown: string;
}

export function hover(code: Code, path: string, offset: number): Hover | undefined {
  const target = targetAt(code, path, offset);
  // Where a resource is declared is no news at that place.
  if (!target || (target.isDefinition && target.subject.kind === 'resource')) return undefined;
  const texts = new Set(
    subjectsOf(target)
      .slice(0, MAX_MEANINGS)
      .map((subject) => documentation(code, subject, path)),
  );
  const markdown = [...texts].join('\n\n---\n\n');
  return markdown ? { start: target.start, end: target.end, markdown } : undefined;
}

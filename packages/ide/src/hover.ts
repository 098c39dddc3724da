import type { Range } from '@pplint/grammar';
import type { Code } from './code.ts';
import { documentation } from './documentation.ts';
import { targetAt } from './target.ts';

interface Hover extends Range {
  readonly markdown: string;
}

export function hover(code: Code, path: string, offset: number): Hover | undefined {
  const target = targetAt(code, path, offset);
  // Where a resource is declared is no news at that place.
  if (!target || (target.isDefinition && target.subject.kind === 'resource')) return undefined;
  const markdown = documentation(code, target.subject, path);
  return markdown ? { start: target.start, end: target.end, markdown } : undefined;
}

import type { Range } from '@pplint/grammar';
import { keyHelp } from './bolt/names.ts';
import type { Code } from './code.ts';
import { documentation, SET_IN_HIERA } from './documentation.ts';
import { variableOf, type WantedVariable } from './insight/wanted.ts';
import { paragraphs } from './markdown.ts';
import { subjectsOf, targetAt } from './target.ts';

/** Of a variable in a template that many render. */
const MAX_MEANINGS = 3;

interface Hover extends Range {
  readonly markdown: string;
  /** Where catalogs can tell its values. */
  readonly variable: WantedVariable | undefined;
}

export function hover(code: Code, path: string, offset: number): Hover | undefined {
  const help = keyHelp(code, path, offset);
  if (help) return { ...help, variable: undefined };
  const target = targetAt(code, path, offset);
  // Where a resource is declared is no news at that place.
  if (!target || (target.isDefinition && target.subject.kind === 'resource')) return undefined;
  const texts = new Set(
    subjectsOf(target)
      .slice(0, MAX_MEANINGS)
      .map((subject) => documentation(code, subject, path)),
  );
  const markdown = [...texts].join('\n\n---\n\n');
  const variable = variableOf(code, path, target);
  return markdown || variable ? { start: target.start, end: target.end, markdown, variable } : undefined;
}

/** The values go before the list of all Hiera files that set the key, which says less and may be long. */
export function withValues({ markdown }: Hover, values: string | undefined): string {
  const at = markdown.lastIndexOf(`\n\n${SET_IN_HIERA}\n`);
  return at === -1 ? paragraphs(markdown, values) : paragraphs(markdown.slice(0, at), values) + markdown.slice(at);
}

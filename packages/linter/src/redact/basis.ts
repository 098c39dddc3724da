// Redaction reads every file of a catalog, comments included. If the cached result depended on all that, any edit would
// redo it.
import { QUOTED_SECRETS, type Redactor, SECRETS } from '@pplint/analysis';
import type { Project } from '@pplint/project';
import type { Finding } from '../finding.ts';

const textsOf = ({ message, help, label, when, related, ignored }: Finding): (string | undefined)[] => [
  message,
  help,
  label,
  when,
  ignored?.reason,
  ...related.map((site) => site.message),
];

/**
 * Records narrower dependencies for a redaction. Usually nothing was hidden, and that stays right until some file gains
 * a secret that the findings quote. `remarks` maps the catalog's other texts to what is shown of each.
 */
export function restOnRedaction(
  project: Project,
  redactor: Redactor,
  written: readonly Finding[],
  shown: readonly Finding[],
  remarks: ReadonlyMap<string, string>,
): void {
  const places = written.flatMap((finding) => [finding, ...finding.related]);
  const paths = [...new Set([...redactor.paths, ...places.map(({ path }) => path)])];
  // The subject of a query goes into the cache. If a text holds a secret, depend on all secrets of these files instead.
  if (JSON.stringify([written, ...remarks.keys()]) !== JSON.stringify([shown, ...remarks.values()]))
    return void SECRETS.find(project, '', paths);
  const texts = [...new Set([...shown.flatMap(textsOf), ...remarks.keys()])].join('\0');
  const met = redactor.pathsMet();
  const others = paths.filter((path) => !met.includes(path));
  QUOTED_SECRETS.find(project, texts, met);
  QUOTED_SECRETS.restOn(project, texts, others, new Map());
}

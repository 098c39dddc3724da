// Redaction looks at every file of a catalog, comments included. Resting on all that would redo the catalog at any edit.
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
 * Makes the caller rest on what the redaction of a catalog's findings turned on. As a rule nothing was hidden, and that
 * stands until some file gets a secret which the findings quote. `remarks` are its other texts, each with what is shown of it.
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
  // The subject of a query is stored, so it can be the texts only if they hold no secret.
  if (JSON.stringify([written, ...remarks.keys()]) !== JSON.stringify([shown, ...remarks.values()]))
    return void SECRETS.find(project, '', paths);
  const texts = [...new Set([...shown.flatMap(textsOf), ...remarks.keys()])].join('\0');
  const met = redactor.pathsMet();
  const others = paths.filter((path) => !met.includes(path));
  QUOTED_SECRETS.find(project, texts, met);
  QUOTED_SECRETS.restOn(project, texts, others, new Map());
}

// Redaction looks at every file of a catalog, comments included. Resting on all that would redo the catalog at any edit.
import { HAS_SECRET_IN, type Redactor } from '@pplint/analysis';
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
 * stands until some file gets a secret which the findings quote.
 */
export function restOnRedaction(
  project: Project,
  redactor: Redactor,
  written: readonly Finding[],
  shown: readonly Finding[],
): void {
  const places = written.flatMap((finding) => [finding, ...finding.related]);
  const paths = [...new Set([...redactor.paths, ...places.map(({ path }) => path)])];
  const hasHidden = JSON.stringify(written) !== JSON.stringify(shown);
  for (const path of hasHidden ? paths : redactor.decidingPaths()) project.inputs.read(path);
  if (!hasHidden) HAS_SECRET_IN.restOn(project, [...new Set(shown.flatMap(textsOf))].join('\0'), paths, new Map());
}

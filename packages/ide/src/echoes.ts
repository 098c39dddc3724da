// A duplicate or a cycle is reported at one of its places, which need not be the one that the user has just typed.
import { groupBy } from '@pplint/base/collections';
import type { Finding, Session } from '@pplint/linter';
import { overlaps, uniqueLocations } from './code.ts';
import type { Opened } from './editor.ts';
import { carriedOver, type CatalogFindings, type Echo, findingsOf } from './findings.ts';
import { isSameText, replacement } from './text-change.ts';

/** A hint is marked in the text, and is not listed among the problems. */
export type Mark = Omit<Finding, 'severity'> & { readonly severity: Finding['severity'] | 'hint' };

/** Those of the catalogs' findings that lie in other files and point into this one. `listed` are the files on show. */
export function findEchoes(
  session: Session,
  path: string,
  findings: readonly Finding[],
  listed: ReadonlySet<string>,
): Echo[] {
  const pointsHere = (finding: Finding): boolean =>
    finding.path !== path && finding.related.some((to) => to.path === path);
  const echoes = [...groupBy(findings.filter(pointsHere), (finding) => finding.path)].flatMap(([other, own]) => {
    // What is ignored or accepted there has no echo.
    const shown = findingsOf({ session }, other, { text: session.project.text(other)?.text ?? '', findings: own });
    return shown
      .filter(({ rule, start }) => own.some((one) => one.rule === rule && one.start === start))
      .flatMap((finding) => seenFrom(path, finding).map((echo) => ({ ...echo, isListed: listed.has(other) })));
  });
  return uniqueLocations(echoes);
}

function seenFrom(path: string, finding: Finding): Finding[] {
  const related = [{ ...finding, message: finding.label ?? 'reported here' }];
  return finding.related
    .filter((place) => place.path === path)
    .map(({ message, ...place }) => ({ ...finding, ...place, label: message, related, fix: undefined }));
}

/**
 * On an unsaved change an echo is as loud as its finding. Elsewhere it is a hint, so that the saved files have the
 * problems of `pplint check` and no more.
 */
export function echoesOf(
  { session, configurationError }: Opened,
  path: string,
  known: CatalogFindings | undefined,
  savedText: () => string | undefined,
): Mark[] {
  if (!known?.echoes?.length || configurationError !== undefined) return [];
  const text = session.project.text(path)?.text ?? '';
  const saved = savedText() ?? '';
  const isUnsaved = !isSameText(text, saved);
  const typed = replacement(text, saved.replace(/^\uFEFF/, ''));
  return carriedOver(known.echoes, known.text, text).map((echo) =>
    echo.isListed && !(isUnsaved && overlaps(echo, typed)) ? { ...echo, severity: 'hint' } : echo,
  );
}

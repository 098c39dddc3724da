import { groupBy } from '@pplint/base/collections';
import type { Catalog, Gap } from '@pplint/catalog';
import { baseName, type Location, type Project } from '@pplint/project';

const MAX_LISTED = 5;

export const encloses = (outer: Location, inner: Location): boolean =>
  outer.path === inner.path && outer.start <= inner.start && inner.end <= outer.end;

export function firstNames(names: Iterable<string>): string {
  const all = [...new Set(names)];
  const more = all.length - MAX_LISTED;
  return more > 1 ? `${all.slice(0, MAX_LISTED).join(', ')} and ${more} more` : all.join(', ');
}

/** A call of a Ruby function such as `role(web)`, for which the evaluation found the class that it includes. */
export function isFollowed(catalog: Catalog, { kind, at }: Gap): boolean {
  return kind === 'function' && at !== undefined && catalog.includes.some((inclusion) => encloses(at, inclusion.at));
}

export const describeFollowed = (name: string): string =>
  `${name}() is Ruby, and is taken to include only the class that its argument names`;

/** Why the evaluation ended before the code did, or passed over some of it. */
export function whyUnfinished(project: Project, catalog: Catalog): string | undefined {
  const { gaps } = catalog;
  const broken = gaps.find(({ kind }) => kind === 'syntax');
  if (broken) return `${broken.subject} does not parse, or cannot be read`;
  if (gaps.some(({ kind }) => kind === 'budget')) return 'the code is too large or too recursive to follow to its end';
  const failure = catalog.reached.length === 0 ? catalog.failures.at(-1) : undefined;
  if (!failure) return undefined;
  const { path, start } = failure.at;
  return `the evaluation stops at fail() in ${baseName(path)}:${project.text(path)?.lines.lineAt(start)}`;
}

const NOTES: Partial<Record<Gap['kind'], (subjects: string) => string>> = {
  callers: () =>
    'the node may have further classes, or the class other arguments, from code or an ENC that is not seen',
  absent: (subjects) => `what these declare is not known, as they are not installed: ${subjects}`,
  name: (subjects) => `these names are computed, and what they declare is not known: ${subjects}`,
  function: (subjects) => `these functions may declare more: ${subjects}`,
  exported: (subjects) => `what other nodes export is not known: ${subjects}`,
};

/** One sentence for each kind of gap. */
export function describeGaps(project: Project, catalog: Catalog, gaps: readonly Gap[]): string[] {
  const followed = gaps.filter((gap) => isFollowed(catalog, gap));
  const others = groupBy(
    gaps.filter((gap) => !followed.includes(gap)),
    ({ kind }) => kind,
  );
  return [
    whyUnfinished(project, catalog),
    ...new Set(followed.map(({ subject }) => describeFollowed(subject))),
    ...Array.from(others, ([kind, same]) => NOTES[kind]?.(firstNames(same.map(({ subject }) => subject)))),
  ].filter((note) => note !== undefined);
}

/** Why the body of a class is not known. */
export function whyUnreadable(project: Project, name: string): string | undefined {
  const found = project.findClass(name);
  if (found.status === 'found') return found.value.file.recovered ? 'it does not parse' : undefined;
  if (found.status === 'unknown') return found.reason;
  return name === 'settings' ? undefined : 'it does not exist';
}

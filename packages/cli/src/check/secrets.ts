// Findings come without secrets. The source that a report or a diff shows beside them is masked here.
import { type Analysis, FileSecrets, masked, maskedFor, rangesToMask } from '@pplint/analysis';
import { groupBy } from '@pplint/base/collections';
import { Lines, type Range } from '@pplint/grammar';
import type { CheckResult, Session, Span } from '@pplint/linter';
import { isInside, type Results, type TextFile } from '@pplint/project';

/** Gives a file with the secrets masked on each line where a finding starts, which is all that a report shows. */
export function maskingFor(
  { findings, sessions }: CheckResult,
  cacheOf: ((session: Session) => Results) | undefined,
): (file: TextFile) => TextFile {
  const innermostFirst = sessions.toSorted((a, b) => b.project.root.length - a.project.root.length);
  let places: Map<string, Span[]> | undefined;
  return (file) => {
    const { path, lines } = file;
    places ??= groupBy(
      findings.flatMap((finding) => [finding, ...finding.related]),
      (place) => place.path,
    );
    const shown = places.get(path) ?? [];
    const session = innermostFirst.find(({ project }) => isInside(project.root, path)) ?? sessions[0]!;
    const flagged = shown.filter(({ secret }) => secret).map(({ start, end }) => ({ start, end }));
    const shownLines = [...new Set(shown.map(({ line }) => line))];
    const find = (): Range[] => {
      const { analysis, project } = session;
      project.inputs.read(path);
      const ranges = shownLines.map((line) => lines.rangeOf(line));
      return rangesToMask(analysis, new FileSecrets(analysis, file, flagged), ranges);
    };
    const key = JSON.stringify([path, shownLines, flagged]);
    const text = masked(file.text, cacheOf ? cacheOf(session).get(key, find) : find());
    return { path, text, lines: new Lines(text) };
  };
}

/** The text, which need not be saved, with all its secrets masked. */
export function maskedText(analysis: Analysis, path: string, text: string): string {
  return maskedFor(analysis, { path, text, lines: new Lines(text) }, [{ start: 0, end: text.length }]);
}

// Findings come without secrets. The source that a report or a diff shows beside them is masked here.
import { type Analysis, FileSecrets, maskedSource } from '@pplint/analysis';
import { groupBy } from '@pplint/base/collections';
import { Lines } from '@pplint/grammar';
import type { CheckResult, Span } from '@pplint/linter';
import { isInside, type TextFile } from '@pplint/project';

/** Gives a file with the secrets masked on each line where a finding starts, which is all that a report shows. */
export function maskingFor({ findings, sessions }: CheckResult): (file: TextFile) => TextFile {
  const innermostFirst = sessions.toSorted((a, b) => b.project.root.length - a.project.root.length);
  let places: Map<string, Span[]> | undefined;
  return (file) => {
    const { path, lines } = file;
    places ??= groupBy(
      findings.flatMap((finding) => [finding, ...finding.related]),
      (place) => place.path,
    );
    const shown = places.get(path) ?? [];
    const { analysis } = innermostFirst.find(({ project }) => isInside(project.root, path)) ?? sessions[0]!;
    const secrets = new FileSecrets(
      analysis,
      file,
      shown.filter(({ secret }) => secret),
    );
    const shownLines = Array.from(new Set(shown.map(({ line }) => line)), (line) => lines.rangeOf(line));
    const hidden = maskedSource(analysis, secrets, shownLines);
    return { path, text: hidden, lines: new Lines(hidden) };
  };
}

/** The text, which need not be saved, with all its secrets masked. */
export function maskedText(analysis: Analysis, path: string, text: string): string {
  const secrets = new FileSecrets(analysis, { path, text, lines: new Lines(text) });
  return maskedSource(analysis, secrets, [{ start: 0, end: text.length }]);
}

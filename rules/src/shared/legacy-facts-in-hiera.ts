import type { Range, TextContext } from '@pplint/linter/api';
import { indexFrom, replace } from './edits.ts';
import { legacyFact, reportLegacyFact } from './facts.ts';
import { scalarsOf } from './scalars.ts';
import { isSiteVariable } from './site-variables.ts';

/** `%{name}`, `%{::name}`, `%{facts.name}` and `%{scope('name')}`. */
const VARIABLE =
  /%\{\s*(?:(?:::)?facts\.(?<key>\w+)|(?<variable>(?:::)?\w+)|scope\(['"](?<scoped>(?:::)?\w+)['"]\))\s*\}/g;

/** Reports the legacy facts that Hiera data or `hiera.yaml` interpolates. */
export function reportLegacyFactsInHiera(context: TextContext): void {
  const { file, project } = context;
  let strings: Range[] | undefined;
  for (const match of file.text.matchAll(VARIABLE)) {
    const { key, variable = match.groups!.scoped } = match.groups!;
    const fact = legacyFact(context, key ?? variable!.replace('::', ''));
    if (!fact || (variable && isSiteVariable(context, variable))) continue;

    const at = { start: match.index, end: match.index + match[0].length };
    strings ??= scalarsOf(project.data(file.path)?.root).sort((a, b) => a.start - b.start);
    const string = strings[indexFrom(strings, at.start + 1) - 1];
    if (!string || string.end < at.end) continue;
    reportLegacyFact(context, at, fact, (path) => {
      const shown = `%{facts.${path.join('.')}}`;
      return { shown, edit: replace(at, shown) };
    });
  }
}

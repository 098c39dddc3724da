import type { TextContext } from '@pplint/linter/api';
import { replace } from './edits.ts';
import { legacyFact, reportLegacyFact } from './facts.ts';
import { isSiteVariable } from './site-variables.ts';

/** Reports the legacy facts that Hiera data or `hiera.yaml` interpolates, by their own name or as a key of `facts`. */
export function reportLegacyFactsInHiera(context: TextContext): void {
  const { file, project } = context;
  for (const { part, at } of project.hiera.interpolations(file)) {
    if (part?.kind !== 'variable' || !file.text.startsWith('%{', at.start)) continue;
    const { name, keys, topScope } = part.variable;
    const [first = '', ...more] = name === 'facts' ? keys : [name, ...keys];
    const fact = more.length === 0 ? legacyFact(context, first) : undefined;
    if (!fact || (name !== 'facts' && isSiteVariable(context, topScope ? `::${name}` : name))) continue;
    reportLegacyFact(context, at, fact, (path) => {
      const shown = `%{facts.${path.join('.')}}`;
      return { shown, edit: replace(at, shown) };
    });
  }
}

import { type Finding, mergeFindings, SYNTAX_RULE } from '@pplint/linter';
import type { Opened } from './editor.ts';
import { replacement } from './text-change.ts';

/** What catalogs showed of a file when it had this text. */
export interface CatalogFindings {
  readonly text: string;
  readonly findings: readonly Finding[];
}

/** Until the next evaluation, findings move with their code. Those on code that has changed are dropped. */
function carriedOver({ text, findings }: CatalogFindings, now: string): readonly Finding[] {
  if (findings.length === 0 || text === now) return findings;
  const edit = replacement(text, now);
  const shift = now.length - text.length;
  return findings.flatMap((finding) => {
    const by = finding.end <= edit.start ? 0 : finding.start >= edit.end ? shift : undefined;
    return by === undefined ? [] : { ...finding, start: finding.start + by, end: finding.end + by, fix: undefined };
  });
}

/** Adds what a survey that is still under way has found. */
export function withEarlyFindings(
  known: CatalogFindings | undefined,
  { text, findings }: CatalogFindings,
): CatalogFindings {
  return { text, findings: mergeFindings(known ? carriedOver(known, text) : [], findings) };
}

function noticeOn(path: string, message: string): Finding {
  const top = { path, start: 0, end: 0, line: 1, column: 1, endLine: 1, endColumn: 1 };
  return { ...top, rule: SYNTAX_RULE, severity: 'warning', category: 'fault', message, related: [] };
}

/** What the command line would report. Of a file that it would skip, such as an installed module's, only errors. */
export function findingsOf(
  { session, configurationError }: Opened,
  path: string,
  fromCatalogs?: CatalogFindings,
): Finding[] {
  if (!session.wants(path)) return [];
  const refusal = session.fileOutcome(path).failures.find(({ rule }) => rule === undefined);
  if (refusal && session.project.inputs.kind(path)) return [noticeOn(path, refusal.message)];
  const fromFile = session.checkFile(path);
  if (configurationError !== undefined) {
    const notice = noticeOn(path, `pplint checks only syntax until its settings are mended: ${configurationError}`);
    return [notice, ...fromFile.filter(({ rule }) => rule === SYNTAX_RULE)];
  }
  const carried = fromCatalogs ? carriedOver(fromCatalogs, session.project.text(path)?.text ?? '') : [];
  const isOwn = session.isOwn(path);
  return session
    .baseline()
    .leaves(mergeFindings(fromFile, carried), session.project.inputs)
    .filter((one) => !one.ignored && one.path === path && (isOwn || one.severity === 'error'));
}

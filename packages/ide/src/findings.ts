import { type Finding, mergeFindings, SYNTAX_RULE, withoutErrorsIn } from '@pplint/linter';
import type { ProjectProblem } from '@pplint/project';
import { uniqueLocations } from './code.ts';
import type { Opened } from './editor.ts';
import { replacement } from './text-change.ts';

/** Where a document lies that has no file yet. No project is there. */
export const UNTITLED_FOLDER = '/(unsaved)/';

/** A finding of another file, as seen from one of its related places. */
export interface Echo extends Finding {
  /** The editor lists the finding in its own file. */
  readonly isListed: boolean;
}

/** What catalogs showed of a file when it had this text. */
export interface CatalogFindings {
  readonly text: string;
  readonly findings: readonly Finding[];
  readonly echoes?: readonly Echo[];
}

/** Until the next evaluation, findings move with their code. Those on code that has changed are dropped. */
export function carriedOver<One extends Finding>(findings: readonly One[], text: string, now: string): readonly One[] {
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
  known: CatalogFindings = { text: '', findings: [] },
  { text, findings, echoes = [] }: CatalogFindings,
): CatalogFindings {
  return {
    text,
    findings: mergeFindings(carriedOver(known.findings, known.text, text), findings),
    echoes: uniqueLocations([...carriedOver(known.echoes ?? [], known.text, text), ...echoes]),
  };
}

function noticeOn(path: string, message: string): Finding {
  const top = { path, start: 0, end: 0, line: 1, column: 1, endLine: 1, endColumn: 1 };
  return { ...top, rule: SYNTAX_RULE, severity: 'warning', category: 'fault', message, related: [] };
}

/** An editor places a finding by its offsets alone. */
export function findingOfMistake({ path, start, end, message }: ProjectProblem): Finding {
  return { ...noticeOn(path, message), start, end, rule: 'configuration', severity: 'error' };
}

/** What the command line would report. Of a file that it would skip, such as an installed module's, only errors. */
export function findingsOf(
  { session, configurationError, mistakes = [] }: Opened,
  path: string,
  fromCatalogs?: CatalogFindings,
  isAside = session.project.purposeOf(path) === 'aside',
): Finding[] {
  if (!session.wants(path)) return mistakes.filter((one) => one.path === path).map(findingOfMistake);
  const refusal = session.fileOutcome(path).failures.find(({ rule }) => rule === undefined);
  if (refusal && session.project.inputs.kind(path)) return [noticeOn(path, refusal.message)];
  // Without a file, a class cannot be in the wrong one.
  const isUntitled = path.includes(UNTITLED_FOLDER);
  const fromFile = session.checkFile(path).filter(({ rule }) => !isUntitled || rule !== 'autoloader_layout');
  if (configurationError !== undefined) {
    const notice = noticeOn(path, `pplint checks only syntax until its settings are mended: ${configurationError}`);
    return [notice, ...fromFile.filter(({ rule }) => rule === SYNTAX_RULE)];
  }
  const text = session.project.text(path)?.text ?? '';
  const carried = fromCatalogs ? carriedOver(fromCatalogs.findings, fromCatalogs.text, text) : [];
  const isOwn = session.isOwn(path);
  const shown = session
    .baseline()
    .leaves(mergeFindings(fromFile, carried), session.project.inputs)
    .filter((one) => !one.ignored && one.path === path && (isOwn || one.severity === 'error'));
  return isAside ? withoutErrorsIn(new Set([path]), shown) : shown;
}

// Tells which findings of one revision an earlier one does not have.
import { groupBy } from '@pplint/base/collections';
import type { Host } from '@pplint/project';
import { bare } from './baseline.ts';
import type { Finding } from './finding.ts';

/** The findings of a check, and the files that it read. */
export interface Revision {
  readonly findings: readonly Finding[];
  readonly host: Host;
}

/** One thing that a finding says is wrong. A finding that catalogs show makes one for each node and role. */
interface Claim {
  readonly finding: Finding;
  readonly text: string;
  /** As in `Finding.sightings`, or empty. */
  readonly subject: string;
  /** The line, and the marked part of it, blind to their layout. */
  readonly line: string;
  readonly code: string;
}

function claimsOf({ findings, host }: Revision): Claim[] {
  return findings.flatMap((finding) => {
    const { path, start, end, rule, severity, message, ignored, sightings = {} } = finding;
    if (ignored) return [];
    const content = host.read(path);
    const source = typeof content === 'string' ? content : '';
    const lineEnd = source.indexOf('\n', start) + 1 || source.length;
    const line = bare(source.slice(source.lastIndexOf('\n', start) + 1, lineEnd));
    const code = bare(source.slice(start, Math.min(end, lineEnd)));
    const said = Object.keys(sightings).length > 0 ? Object.entries(sightings) : [[message, ['']] as const];
    return said.flatMap(([words, subjects]) => {
      const text = `${rule} ${severity} ${withoutLineNumbers(words)}`;
      return subjects.map((subject) => ({ finding, text, subject, line, code }));
    });
  });
}

export const withoutLineNumbers = (message: string): string => message.replace(/(?<=\bline |\.\w+:)\d+/g, '');

/** The closest first, so that of two alike it is the new one that is left over. The last follows a moved file. */
const PLACES: readonly ((claim: Claim) => string)[] = [
  ({ finding, line }) => `${finding.path}\0${line}`,
  ({ finding }) => finding.path,
  ({ code }) => code,
];

/** How near to a real machine the claim comes. */
const nearnessOf = ({ subject }: Claim): number => (subject === '' ? 0 : subject.startsWith('role ') ? 1 : 2);

/** Those that are new, or that now hold for a node or role for which they did not. */
export function findingsSince(earlier: Revision, later: Revision): Set<Finding> {
  let [gone, come] = [claimsOf(earlier), claimsOf(later)];
  for (const placeOf of PLACES) {
    const keyOf = (claim: Claim): string => `${claim.text}\0${claim.subject}\0${placeOf(claim)}`;
    const pool = groupBy(gone, keyOf);
    come = come.filter((claim) => !pool.get(keyOf(claim))?.pop());
    gone = [...pool.values()].flat();
  }
  // Code that loses its last node or role is evaluated by itself, and shows the same fault under another name.
  const faultOf = ({ finding, code }: Claim): string => `${finding.rule} ${finding.severity} ${finding.path}\0${code}`;
  const lost = groupBy(gone, faultOf);
  const isOrphan = (claim: Claim): boolean =>
    lost.get(faultOf(claim))?.some((old) => nearnessOf(old) > nearnessOf(claim)) === true;
  return new Set(come.filter((claim) => !isOrphan(claim)).map(({ finding }) => finding));
}

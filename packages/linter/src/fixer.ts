import { applyEdits, type Edit } from '@pplint/grammar';
import type { Finding } from './finding.ts';
import { SYNTAX_RULE } from './rule.ts';

export interface Fixed {
  readonly text: string;
  /** Each as it was found, so those of later passes have positions in a text that is partly fixed. */
  readonly fixed: readonly Finding[];
}

/** Fixes that feed each other settle in a few passes; two that undo each other never do. */
const MAX_PASSES = 30;

const isBroken = (findings: readonly Finding[]): boolean =>
  findings.some(({ rule, severity }) => rule === SYNTAX_RULE && severity === 'error');

const editsOf = (findings: readonly Finding[]): Edit[] => findings.flatMap(({ fix }) => fix?.edits ?? []);

const keyOf = ({ fix }: Finding): string => JSON.stringify(fix?.edits);

/** Takes fixes in order, and leaves one that touches an earlier one for the next pass. */
function compatible(text: string, findings: readonly Finding[]): Finding[] {
  const taken = new Uint8Array(text.length + 1);
  return findings.filter((finding) => {
    const edits = editsOf([finding]);
    if (edits.every((edit) => text.slice(edit.start, edit.end) === edit.text)) return false;
    if (edits.some(({ start, end }) => taken.subarray(start, end + 1).includes(1))) return false;
    for (const { start, end } of edits) taken.fill(1, start, end + 1);
    return true;
  });
}

/** Halves the batch until only fixes whose result parses are left. */
function harmless(batch: readonly Finding[], parsesWith: (batch: readonly Finding[]) => boolean): readonly Finding[] {
  if (parsesWith(batch)) return batch;
  if (batch.length === 1) return [];
  const half = batch.length >> 1;
  const first = harmless(batch.slice(0, half), parsesWith);
  const second = harmless(batch.slice(half), (rest) => parsesWith([...first, ...rest]));
  return [...first, ...second];
}

/** Applies fixes until none is left. Gives nothing unless the text changed and the result parses. */
export function fixText(
  original: string,
  check: (text: string) => readonly Finding[],
  unsafe: boolean,
): Fixed | undefined {
  const isWanted = ({ fix, ignored }: Finding): boolean =>
    !ignored && (fix?.safety === 'safe' || (unsafe && fix?.safety === 'unsafe'));

  let text = original;
  let findings = check(text);
  let fixed: readonly Finding[] = [];
  const seen = new Set([text]);
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const before = text;
    const apply = (some: readonly Finding[]): string => applyEdits(before, editsOf(some));
    const wanted = findings.filter(isWanted);
    let batch: readonly Finding[] = compatible(before, wanted);
    if (batch.length === 0) break;

    const wasBroken = isBroken(findings);
    findings = check((text = apply(batch)));
    if (!wasBroken && isBroken(findings)) {
      batch = harmless(batch, (some) => !isBroken(check(apply(some))));
      findings = check((text = apply(batch)));
    }
    // Several findings can carry one fix, as the uses of a variable do its renaming.
    const applied = new Set(batch.map(keyOf));
    fixed = fixed.concat(wanted.filter((finding) => applied.has(keyOf(finding))));
    if (seen.has(text)) break;
    seen.add(text);
  }
  return text === original || isBroken(findings) ? undefined : { text, fixed };
}

// The old and new value of an attribute, as they may be shown.
import { FileSecrets, REDACTED, type Secrets } from '@pplint/analysis';
import type { Case, Pieces, Setting } from '@pplint/catalog/snapshots';
import { singleQuoted } from '@pplint/grammar/quoting';
import type { AttributeChange, Value } from './model.ts';
import type { Side, Sides } from './side.ts';
import { itemByLine, spell, unifiedDiff } from './texts.ts';
import type { Mismatch } from './values.ts';

const MORE_MAY_DIFFER = '\\ What is not known in it may differ too';
const LONG_COLLECTION = 100;

const isUnset = (cases: readonly Case[]): boolean => cases.every(({ shown }) => !shown);

/** Undefined unless it is a text in each case. */
function piecesOf(cases: readonly Case[]): Pieces | undefined {
  if (cases.some(({ shown }) => shown && !shown.pieces)) return undefined;
  if (cases.length < 2) return cases[0]?.shown?.pieces ?? [];
  const branches = cases.map(({ when, shown }) => ({ when: when!, pieces: shown?.pieces ?? [] }));
  return [{ print: '', branches }];
}

const hasLines = (pieces: Pieces): boolean =>
  pieces.some((piece) =>
    typeof piece === 'string'
      ? piece.includes('\n')
      : 'branches' in piece && piece.branches.some((it) => hasLines(it.pieces)),
  );

function codeOf(cases: readonly Case[]): string {
  if (cases.length === 1) return cases[0]!.shown!.text;
  return cases.map(({ when, shown }) => `${shown?.text ?? 'undef'} if ${when!.text ?? 'nothing fails'}`).join('; ');
}

/** In which a difference would be hard to find. */
function isLongCollection({ before, after }: AttributeChange): boolean {
  const [old = '', fresh = ''] = [before?.text, after?.text];
  const isCollection = /^\[.*\]$|^\{.*\}$/s;
  return (
    old.length + fresh.length > LONG_COLLECTION &&
    old[0] === fresh[0] &&
    [old, fresh].every((it) => isCollection.test(it))
  );
}

function secretsOfServed({ analysis, project }: Side, setting: Setting | undefined): FileSecrets[] {
  return (setting?.served ?? []).flatMap((path) => project.text(path) ?? []).map((it) => new FileSecrets(analysis, it));
}

export interface AttributeJob {
  readonly name: string;
  readonly mismatch: Mismatch;
  readonly settings: Sides<Setting | undefined>;
  readonly isWithheld: boolean;
}

export function describeAttribute(job: AttributeJob, sides: Sides, ofNode: Secrets): AttributeChange {
  const { name, mismatch, settings } = job;
  const { before, after } = mismatch;
  // What has become Sensitive was a secret before.
  if (job.isWithheld || [...before, ...after].some(({ shown }) => shown?.isSensitive)) {
    const withheld = (cases: readonly Case[]): Value | null =>
      isUnset(cases) ? null : { text: cases[0]!.shown?.isSensitive ? ofNode.hide(codeOf(cases)) : REDACTED };
    return { name, before: withheld(before), after: withheld(after) };
  }

  const [old, fresh] = [piecesOf(before), piecesOf(after)];
  const { texts, hasUnmarked } = old && fresh ? spell(old, fresh, ofNode.hide) : {};
  const served = [...secretsOfServed(sides.base, settings.base), ...secretsOfServed(sides.head, settings.head)];
  const secrets = ofNode.withThoseIn(texts ?? [], served);
  const valueOf = (cases: readonly Case[], text: string | undefined): Value | null => {
    if (isUnset(cases)) return null;
    const masked = text === undefined ? undefined : secrets.mask(text);
    const code = codeOf(cases);
    const hidden = secrets.hideUnder(name, masked === text ? code : singleQuoted(masked!));
    const value = cases.length === 1 && hidden === code ? cases[0]!.shown!.value : undefined;
    return value === undefined ? { text: hidden } : { text: hidden, value };
  };
  const change = { name, before: valueOf(before, texts?.[0]), after: valueOf(after, texts?.[1]) };
  if (isLongCollection(change)) {
    const [oldItems, newItems] = [change.before!, change.after!].map(({ text }) => itemByLine(text));
    return oldItems === newItems ? change : { ...change, diff: unifiedDiff(oldItems!, newItems!, String) };
  }
  const isHidden = [change.before, change.after].some((it) => it?.text === singleQuoted(REDACTED));
  if (!texts || isHidden || !(hasLines(old!) || hasLines(fresh!))) return change;
  return { ...change, diff: [...unifiedDiff(...texts, secrets.mask), ...(hasUnmarked ? [MORE_MAY_DIFFER] : [])] };
}

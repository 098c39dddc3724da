import { groupBy } from '@pplint/base/collections';
import { counted } from '@pplint/base/wording';
import type { HieraLookup } from '@pplint/project';
import { harmless, toJson } from '../terminal.ts';
import { table } from '../wording.ts';
import type { Step } from './steps.ts';

const MAX_DETAIL_LENGTH = 70;
/** Of the files of one level that may or may not count. */
const MAX_FILES = 3;

function rowOf({ layer, level, path, line, outcome, detail }: Step): string[] {
  const isLong = outcome !== 'unknown' && (detail ?? '').length > MAX_DETAIL_LENGTH;
  const value = isLong ? `${detail!.slice(0, MAX_DETAIL_LENGTH)}…` : (detail ?? '');
  return [layer, level ?? '', `${path ?? ''}${line ? `:${line}` : ''}`, outcome, value].map(harmless);
}

function rowsOfAlike(steps: readonly Step[]): string[][] {
  const [first] = steps as [Step];
  const more = steps.length - MAX_FILES;
  if (more <= 1 || first.outcome === 'merged') return steps.map(rowOf);
  return [...steps.slice(0, MAX_FILES), { ...first, path: `… and ${more} more`, line: null, detail: null }].map(rowOf);
}

/** The files that have the key, and then the levels that cannot be seen. */
function rowsThatMatter(steps: readonly Step[]): string[][] {
  const withKey = steps.filter(({ line }) => line !== null);
  const alike = groupBy(withKey, ({ layer, level, outcome }) => `${layer} ${outcome} ${level}`);
  return [
    ...[...alike.values()].flatMap(rowsOfAlike),
    ...steps.filter(({ outcome }) => outcome === 'unknown').map(rowOf),
  ];
}

function describeSearch(steps: readonly Step[], showsAll: boolean): string {
  if (steps.length === 0) return '';
  const isWhole = showsAll || steps.every(({ line }) => line === null);
  const rows = isWhole ? steps.map(rowOf) : rowsThatMatter(steps);
  const rest =
    rows.length < steps.length ? `--all shows the whole search, of ${counted(steps.length, 'place')}.\n` : '';
  return `${table([['LAYER', 'LEVEL', 'FILE', 'OUTCOME', 'VALUE'], ...rows], '')}${rest}\n`;
}

export function describeLookup(
  key: string,
  steps: readonly Step[],
  { result, merge }: HieraLookup,
  showsAll: boolean,
): string {
  const search = describeSearch(steps, showsAll);
  const name = harmless(key) + (merge === 'first' ? '' : ` (${merge} merge)`);
  if (result.status === 'found') return `${search}${name} = ${toJson(result.value, 2)}`;
  return `${search}${name} ${result.status === 'missing' ? 'is not set' : `is not known: ${harmless(result.reason)}`}\n`;
}

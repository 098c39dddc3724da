// What a check says of the things that it could not see.
import { groupBy } from '@pplint/base/collections';
import { counted, listed } from '@pplint/base/wording';
import type { Coverage, RankedBlindSpot } from '@pplint/linter';
import { type BlindSpotKind, RUN_INSTALL } from '@pplint/project';

const MAX_NAMED_MODULES = 3;
const MAX_NOTICES = 10;

type Phrase = (spots: readonly RankedBlindSpot[]) => string;

const some =
  (one: string, many: string): Phrase =>
  ({ length }) =>
    counted(length, one, many);

function absentModules(spots: readonly RankedBlindSpot[]): string {
  const names = spots.length <= MAX_NAMED_MODULES ? ` (${spots.map(({ subject }) => subject).join(', ')})` : '';
  return counted(spots.length, 'module that is not installed', 'modules that are not installed') + names;
}

/** By subject, the blind spots of Hiera that are no one level. */
const NO_LEVELS: ReadonlyMap<string, string> = new Map([
  ['hiera.yaml', "the server's Hiera data"],
  ['global layer', "the server's Hiera data"],
  ['eyaml', 'encrypted values'],
]);

function unseenData(spots: readonly RankedBlindSpot[]): string {
  const levels = spots.filter(({ subject }) => !NO_LEVELS.has(subject)).length;
  const others = new Set(spots.flatMap(({ subject }) => NO_LEVELS.get(subject) ?? []));
  return [...(levels > 0 ? [counted(levels, 'Hiera level')] : []), ...others].join(', ');
}

/** In the order in which they are told. */
const PHRASES: Readonly<Record<BlindSpotKind, Phrase>> = {
  module: absentModules,
  stale_module: some('module whose install is stale', 'modules whose install is stale'),
  modulepath: some('part of the modulepath', 'parts of the modulepath'),
  hiera_level: unseenData,
  classifier: () => 'what an ENC adds',
  file: some('file', 'files'),
  setting: ({ length }) => `what ${counted(length, 'setting')} should name`,
  limit: ({ length }) => `work past a limit in ${counted(length, 'place')}`,
  code: ({ length }) => `what the code does in ${counted(length, 'place')}`,
};

/** Few sites have these, and each has its own cause, so a check names them. */
const TOLD_BY_NAME: ReadonlySet<BlindSpotKind> = new Set(['stale_module', 'file', 'setting', 'limit']);

/** Such as `41 nodes and 12 roles`; empty if nothing was evaluated. */
export function describeEvaluated({ nodes, roles, alone }: Coverage): string {
  const parts = [
    nodes > 0 && counted(nodes, 'node'),
    roles > 0 && counted(roles, 'role'),
    alone > 0 && counted(alone, 'lone class or defined type', 'lone classes or defined types'),
  ];
  return listed(
    parts.filter((part) => part !== false),
    'and',
  );
}

/** The line that a check ends with. Undefined if nothing was unseen. */
export function describeCoverage(coverage: Coverage): string | undefined {
  if (coverage.blindSpots.length === 0) return undefined;
  const byKind = groupBy(coverage.blindSpots, ({ kind }) => kind, Object.keys(PHRASES) as BlindSpotKind[]);
  const unseen = [...byKind].flatMap(([kind, spots]) => (spots.length > 0 ? PHRASES[kind](spots) : []));
  const evaluated = describeEvaluated(coverage);
  const install = coverage.blindSpots.some(({ help }) => help === RUN_INSTALL)
    ? '`pplint install` fetches modules, and '
    : '';
  return `${evaluated && `Evaluated ${evaluated}. `}Not seen: ${unseen.join(', ')}. ${install}\`pplint doctor\` says more.`;
}

export function blindSpotNotices(
  blindSpots: readonly Pick<RankedBlindSpot, 'kind' | 'message' | 'failure'>[],
): string[] {
  const messages = blindSpots.flatMap(({ kind, message, failure }) =>
    TOLD_BY_NAME.has(kind) && !failure ? message : [],
  );
  if (messages.length <= MAX_NOTICES + 1) return messages;
  return [
    ...messages.slice(0, MAX_NOTICES),
    `\`pplint doctor\` lists ${messages.length - MAX_NOTICES} more like these`,
  ];
}

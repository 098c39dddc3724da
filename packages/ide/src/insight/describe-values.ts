// A variable's values as Markdown: each value, where it comes from, and who has it.
import { pathToFileURL } from 'node:url';
import { groupBy } from '@pplint/base/collections';
import { codeSpan } from '@pplint/base/escaping';
import { counted, listed } from '@pplint/base/wording';
import type { EntryPoint } from '@pplint/catalog';
import type { Observation, Origin, SeenValue } from '@pplint/catalog/insight';
import { type Location, type Project, relativePath } from '@pplint/project';
import { paragraphs, plainText } from '../markdown.ts';
import type { Audience } from './audience.ts';
import { countOf, namesOf, remarksOn } from './nodes.ts';

const MAX_VALUES = 10;
const MAX_ORIGINS = 4;
const MAX_NAMES = 3;

/** What one catalog says of the variable. */
export interface Sighting extends Observation {
  readonly entryPoint: EntryPoint;
}

type Holder = Pick<Sighting, 'entryPoint' | 'role'>;
type Held = SeenValue & Holder;

const asCode = (text: string): string => codeSpan(text.replace(/\r?\n/g, '⏎').replace(/[\p{Cc}\u2028\u2029]/gu, ' '));

function someOf<Item>(items: readonly Item[], most: number, show: (item: Item) => string): string {
  const rest = items.length > most ? [`${items.length - most} more`] : [];
  return listed([...items.slice(0, most).map(show), ...rest], 'and');
}

const nodesOf = (all: readonly Holder[]): ReturnType<typeof namesOf> =>
  [...new Set(all.map(({ entryPoint }) => entryPoint))].flatMap(namesOf);

/** Too many nodes to name go by their roles, if all have one. */
function named(all: readonly Holder[]): string {
  const nodes = nodesOf(all);
  const roles = [...new Set(all.map(({ role }) => role))];
  if (nodes.length <= MAX_NAMES || roles.includes(undefined))
    return someOf(nodes, MAX_NAMES, ({ name }) => asCode(name));
  return `${countOf(nodes)} of ${someOf(roles, MAX_NAMES, (role) => asCode(role!))}`;
}

/** The commonest first. */
const grouped = (all: readonly Held[], keyOf: (held: Held) => string): Held[][] =>
  [...groupBy(all, keyOf).values()].sort((a, b) => nodesOf(b).length - nodesOf(a).length);

function link(project: Project, { path, start }: Location): string {
  const line = project.text(path)?.lines.lineAt(start) ?? 1;
  const address = pathToFileURL(path).href.replaceAll('(', '%28').replaceAll(')', '%29');
  return `[${plainText(relativePath(project.root, path).replace(/\p{Cc}/gu, ' '))}:${line}](${address}#L${line})`;
}

const SOURCES: Record<Origin['how'], string> = {
  assignment: 'assigned at',
  argument: 'an argument at',
  default: 'the default at',
  enc: 'from the ENC at',
  hiera: 'from Hiera at',
  binding: '',
};

function describeOrigin(project: Project, { how, at, data }: Origin): string {
  const inData = someOf(data, MAX_NAMES, (place) => link(project, place));
  if (how === 'hiera') return inData ? `${SOURCES.hiera} ${inData}` : 'from Hiera data that pplint cannot see';
  return at ? `${SOURCES[how]} ${link(project, at)}${inData && `, with Hiera's ${inData}`}` : '';
}

function describeValue(project: Project, same: readonly Held[]): string {
  const { text, certainty } = same[0]!;
  const ways = grouped(same, ({ origin, condition }) => JSON.stringify([origin, condition]));
  const lines = ways.slice(0, MAX_ORIGINS).map((way) => {
    const { origin, condition } = way[0]!;
    const who = named(way) + (condition === undefined ? '' : `, when ${asCode(condition)}`);
    return [who, describeOrigin(project, origin)].filter(Boolean).join(': ');
  });
  const rest = ways.slice(MAX_ORIGINS).flat();
  if (rest.length > 0) lines.push(`in other ways for ${countOf(nodesOf(rest))}`);
  const head = certainty === 'known' ? asCode(text) : `${asCode(text)} (${certainty})`;
  return [`- ${head}`, ...lines.map((line) => `  - ${line}`)].join('\n');
}

function headingOf(held: readonly Held[]): string {
  const { kind } = held[0]!.entryPoint;
  if (kind === 'node' || kind === 'role') return `**Values** for ${countOf(nodesOf(held))}`;
  return '**Values** of this code by itself, since no known node gets it';
}

interface Gathered extends Pick<Audience, 'pending' | 'unsure'> {
  readonly sightings: readonly Sighting[];
  /** They get the code, and have not answered yet. */
  readonly waiting: readonly EntryPoint[];
}

export function describeValues(project: Project, { sightings, waiting, ...others }: Gathered): string {
  const held = sightings.flatMap(({ entryPoint, role, variables }) =>
    variables.flatMap(({ values }) => values.map((value) => ({ ...value, entryPoint, role }))),
  );
  const values = grouped(held, ({ identity }) => identity);
  const rest = values.slice(MAX_VALUES);
  const lines = values.slice(0, MAX_VALUES).map((same) => describeValue(project, same));
  if (rest.length > 0) lines.push(`- ${counted(rest.length, 'other value')} for ${countOf(nodesOf(rest.flat()))}`);

  const sentence = (words: string, test: (sighting: Sighting) => boolean): string[] => {
    const some = sightings.filter(test);
    return some.length > 0 ? [`${words} ${named(some)}.`] : [];
  };
  const isUnset = ({ variables }: Sighting): boolean => variables.every((it) => it.values.length === 0);
  const assumptions = [...new Set(sightings.flatMap((sighting) => sighting.assumptions))];
  const remarks = [
    ...(waiting.length > 0 ? [`Not ready yet for ${countOf(waiting.flatMap(namesOf))}: hover again.`] : []),
    ...sentence('No value is assigned for', (it) => isUnset(it) && !it.isCutShort),
    ...sentence('The catalog fails or was cut short for', ({ isCutShort }) => isCutShort),
    ...sentence('There are more values for', ({ variables }) => variables.some(({ hasMore }) => hasMore)),
    ...remarksOn(others),
    ...(assumptions.length > 0 ? [`This assumes that ${plainText(assumptions.join(', and '))}.`] : []),
  ];
  return paragraphs(held.length > 0 && headingOf(held), lines.join('\n'), remarks.join(' '));
}

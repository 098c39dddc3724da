// The words and lines that the text and the Markdown have in common. Users' text in them is not yet escaped.
import { groupBy } from '@pplint/base/collections';
import { counted, listed } from '@pplint/base/wording';
import {
  type AttributeChange,
  type Diff,
  type Group,
  HUNK_MARK,
  type NodeEvent,
  type ResourceChange,
} from '@pplint/diff';
import { firstNames } from '@pplint/graph';
import { shown } from '../files.ts';
import { clipped } from '../graph/wording.ts';

/** `sign` tells how to paint it. */
export interface Line {
  readonly depth: number;
  readonly sign: '+' | '-' | '~' | ' ' | '';
  readonly text: string;
  /** What stands to its right. */
  readonly aside?: string;
}

const SIGNS = { add: '+', remove: '-', change: '~' } as const;
const FEW_NODES = 3;
const MAX_VALUE = 200;
/** Of a text that changes, and of one that is new. */
const MAX_LINES = { change: 60, add: 12, remove: 0 };

const plain = (depth: number, text: string): Line => ({ depth, sign: '', text });

function valueLines({ name, before, after }: AttributeChange, { action }: ResourceChange, isWhole: boolean): Line[] {
  const [old = 'undef', fresh = 'undef'] = [before?.text, after?.text];
  const cut = (text: string): string => (isWhole ? text : clipped(text, MAX_VALUE));
  if (action === 'add') return [plain(2, `${name}: ${cut(fresh)}`)];
  if (old === fresh) return [plain(2, `${name}: ${cut(old)}, with another value`)];
  if (old.length + fresh.length < MAX_VALUE / 2) return [plain(2, `${name}: ${old} → ${fresh}`)];
  return [plain(2, `${name}:`), { depth: 3, sign: '-', text: old }, { depth: 3, sign: '+', text: fresh }];
}

function attributeLines(attribute: AttributeChange, change: ResourceChange, isWhole: boolean): Line[] {
  const { name, diff } = attribute;
  if (change.action === 'remove') return [];
  if (!diff?.length) return valueLines(attribute, change, isWhole);
  const limit = isWhole || diff.length <= MAX_LINES[change.action] + 1 ? Infinity : MAX_LINES[change.action];
  const lines = diff.slice(0, limit).map((line): Line => {
    const [sign] = line;
    if (sign === '+' || sign === '-' || sign === ' ') return { depth: 3, sign, text: line.slice(1) };
    return plain(3, line === HUNK_MARK ? '…' : line);
  });
  const more = diff.length > limit ? [plain(3, `… and ${diff.length - limit} more lines; --all shows them`)] : [];
  return [plain(2, `${name}:`), ...lines, ...more];
}

/** With `isWhole`, nothing is cut short. */
export function changeLines(change: ResourceChange, isWhole: boolean): Line[] {
  const { action, reference, path, line, condition, doubt, attributes, refreshes } = change;
  const isLeft =
    action === 'remove' && doubt === null && !/^(?:Exec|Notify|Anchor|Class|Stage|Concat_fragment|@@)/.test(reference);
  return [
    { depth: 1, sign: SIGNS[action], text: ` ${reference}`, aside: `${shown(path)}:${line}` },
    ...(condition === null ? [] : [plain(2, `when ${isWhole ? condition : clipped(condition, MAX_VALUE)}`)]),
    ...(doubt === null ? [] : [plain(2, `maybe: ${doubt}`)]),
    ...(isLeft ? [plain(2, 'no longer managed: Puppet leaves it in place, unless something purges it')] : []),
    ...attributes.flatMap((attribute) => attributeLines(attribute, change, isWhole)),
    ...(refreshes.length > 0 ? [plain(2, `refreshes ${isWhole ? refreshes.join(', ') : firstNames(refreshes)}`)] : []),
  ];
}

export function headingOf({ nodes, roles, isWholeRoles }: Group, isWhole: boolean): string {
  const list = (names: readonly string[]): string => (isWhole ? names.join(', ') : firstNames(names));
  if (nodes.length === 0) return list(roles);
  if (nodes.length <= FEW_NODES) return nodes.join(', ');
  return `${list(isWholeRoles && roles.length > 0 && !isWhole ? roles : nodes)} (${counted(nodes.length, 'node')})`;
}

const STATUSES = { failing: 'Newly failing', repaired: 'Repaired', new: 'New', gone: 'Gone' } as const;

/** Under a heading for each status, those to which the same happens. */
export function eventSections(events: readonly NodeEvent[], isWhole: boolean): [heading: string, lines: Line[]][] {
  const byStatus = groupBy(events, ({ status }) => status, Object.keys(STATUSES) as NodeEvent['status'][]);
  return [...byStatus].flatMap(([status, all]): [string, Line[]][] => {
    const alike = groupBy(all, ({ condition, message }) => `${condition} ${message}`);
    const lines = [...alike.values()].flatMap((same) => {
      const { condition, message } = same[0]!;
      const names = same.map(({ name }) => name);
      return [
        ...(message === null
          ? names.map((name) => plain(1, name))
          : [plain(1, isWhole ? names.join(', ') : firstNames(names))]),
        ...(message === null ? [] : [plain(2, message)]),
        ...(condition === null ? [] : [plain(2, `when ${condition}`)]),
      ];
    });
    return lines.length > 0 ? [[STATUSES[status], lines]] : [];
  });
}

export const unplacedLines = ({ unplaced }: Diff): Line[] =>
  [...groupBy(unplaced, ({ reason }) => reason)].flatMap(([reason, files]) => [
    plain(1, reason),
    ...files.map(({ path }) => plain(2, shown(path))),
  ]);

/** Whether anything changes, or may. */
export const hasEffect = ({ changes, events, unplaced }: Diff): boolean =>
  changes.length + events.length > 0 || unplaced.some(({ mayMatter }) => mayMatter);

export function headlineOf(diff: Diff, findings: number): string {
  const { groups, events, unplaced, knownNodes, knownRoles } = diff;
  const changes = groups.flatMap((group) => group.changes);
  const doubtful = changes.filter(({ doubt }) => doubt !== null).length;
  const [nodes, roles] = [new Set(groups.flatMap((it) => it.nodes)), new Set(groups.flatMap((it) => it.roles))];
  const byRoles = knownNodes === 0 || (nodes.size === 0 && roles.size > 0) || (knownNodes === 1 && knownRoles > 1);
  const [reached, known] = byRoles
    ? [roles.size, counted(knownRoles, 'role')]
    : [nodes.size, counted(knownNodes, 'node')];
  const counts = [
    changes.length > doubtful && counted(changes.length - doubtful, 'change'),
    doubtful > 0 && counted(doubtful, 'possible change'),
  ].filter((part) => part !== false);
  const ofStatus = (status: NodeEvent['status']): number =>
    new Set(events.flatMap((it) => (it.status === status ? it.name : []))).size;
  const open = unplaced.filter(({ mayMatter }) => mayMatter).length;
  const unchanged = `${hasEffect(diff) ? 'No change is seen in the resources of' : 'No change on'} ${known}`;
  const none = knownNodes + knownRoles === 0 ? 'There is no node or role to compare' : unchanged;
  return [
    counts.length > 0 ? `${listed(counts, 'and')} on ${reached} of ${known}` : none,
    ...(['failing', 'repaired', 'new', 'gone'] as const).map(
      (status) => ofStatus(status) > 0 && `${ofStatus(status)} ${STATUSES[status].toLowerCase()}`,
    ),
    findings > 0 && counted(findings, 'new finding'),
    open > 0 && `${counted(open, 'file')} not placed`,
  ]
    .filter((part) => part !== false)
    .join('; ');
}

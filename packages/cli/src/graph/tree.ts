import type { Arrow, Graph } from '@pplint/graph';
import { type Colors, harmless } from '../terminal.ts';
import { clipped, verbOf } from './wording.ts';

const MAX_CONDITION = 100;

interface Row {
  readonly id: number;
  readonly arrow?: Arrow;
  /** What stands before this row, and before those below it. */
  readonly branch: string;
  readonly indent: string;
}

/** For each vertex, the arrow under which its own arrows are shown: the nearest to a root, which keeps the tree shallow. */
function homes({ roots }: Graph, leaving: ReadonlyMap<number, readonly Arrow[]>): Map<number, Arrow | undefined> {
  const found = new Map<number, Arrow | undefined>(roots.map((id) => [id, undefined]));
  for (const [id] of found) for (const arrow of leaving.get(id)!) if (!found.has(arrow.to)) found.set(arrow.to, arrow);
  return found;
}

function describeCycles({ kind, cycles }: Graph): string[] {
  return cycles.map((names) =>
    kind === 'includes'
      ? `cycle, which Puppet allows: ${names.join(', ')}`
      : `cycle: ${[...names, names[0]].join(' -> ')}`,
  );
}

export function toTree(graph: Graph, colors: Colors): string {
  const vertices = new Map(graph.vertices.map((vertex) => [vertex.id, vertex]));
  const leaving = new Map(graph.vertices.map(({ id }) => [id, [] as Arrow[]]));
  for (const arrow of graph.arrows) leaving.get(arrow.from)!.push(arrow);
  const home = homes(graph, leaving);
  const shown = new Set<number>();
  const lines: string[] = [];
  const rows: Row[] = graph.roots.map((id) => ({ id, branch: '', indent: '' })).reverse();
  for (let row = rows.pop(); row; row = rows.pop()) {
    const { id, arrow, branch, indent } = row;
    const { kind, name, condition: own, unknown, isCut } = vertices.get(id)!;
    const below = leaving.get(id)!;
    const isHome = home.get(id) === arrow;
    const verb = kind === 'define' ? 'define' : arrow && verbOf(arrow);
    const condition = arrow ? arrow.condition : own;
    const parts = [
      verb && colors.dim(verb),
      harmless(name),
      isCut && colors.dim('…'),
      !isHome && below.length > 0 && colors.dim(shown.has(id) ? '(see above)' : '(see below)'),
      arrow?.inCycle && colors.red('(cycle)'),
      unknown !== undefined && colors.magenta(`? ${harmless(unknown)}`),
      condition !== undefined && colors.yellow(`[if ${clipped(condition, MAX_CONDITION)}]`),
    ];
    lines.push(colors.dim(branch) + parts.filter(Boolean).join(' '));
    if (!isHome) continue;
    shown.add(id);
    for (const [index, next] of below.toReversed().entries()) {
      const [fork, further] = index === 0 ? ['└─ ', '   '] : ['├─ ', '│  '];
      rows.push({ id: next.to, arrow: next, branch: indent + fork, indent: indent + further });
    }
  }
  if (lines.length === 0) lines.push(`${harmless(graph.name)} has no relationships`);
  const cycles = describeCycles(graph).map((line) => colors.red(harmless(line)));
  return `${[...lines, ...(cycles.length > 0 ? ['', ...cycles] : [])].join('\n')}\n`;
}

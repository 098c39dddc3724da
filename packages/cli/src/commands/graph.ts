import { type Graph, includeGraph, orderingGraph, toDepth } from '@pplint/graph';
import { UserError } from '@pplint/linter';
import type { Project } from '@pplint/project';
import { evaluateTarget, TARGET_OPTIONS } from '../catalog/target.ts';
import { defineCommand } from '../command.ts';
import { shown } from '../files.ts';
import { toDot, toMermaid } from '../graph/pictures.ts';
import { toTree } from '../graph/tree.ts';
import { colorsFor, print, printJson, printNotice } from '../terminal.ts';

/** Mermaid's defaults, beyond which it draws an error instead. */
const MERMAID_LIMITS = { arrows: 500, characters: 50_000 };

function toPlain(project: Project, { kind, name, roots, vertices, arrows, cycles, notes }: Graph): unknown {
  return {
    kind,
    name,
    roots,
    vertices: vertices.map(({ isCut, condition, unknown, ...rest }) => ({
      ...rest,
      condition: condition ?? null,
      unknown: unknown ?? null,
      cut: isCut,
    })),
    edges: arrows.map(({ from, to, how, condition, inCycle, at }) => ({
      from,
      to,
      how,
      condition: condition ?? null,
      cycle: inCycle,
      path: at ? shown(at.path) : null,
      line: (at && project.text(at.path)?.lines.lineAt(at.start)) ?? null,
    })),
    cycles,
    notes,
  };
}

function printMermaid(graph: Graph): void {
  const text = toMermaid(graph);
  print(text);
  if (graph.arrows.length > MERMAID_LIMITS.arrows || text.length > MERMAID_LIMITS.characters)
    printNotice('this is more than Mermaid draws by default; try --depth, or --format dot');
}

export default defineCommand({
  operands: 'NODE|CLASS',
  description:
    'Draws which classes a node or class includes, or the order of its resources. ' +
    'Conditions, cycles and what is not known are marked.',
  options: {
    resources: { help: 'Draw what is applied before what, instead of the includes' },
    depth: { value: 'N', help: 'Follow at most this many arrows' },
    format: { value: 'NAME', choices: ['tree', 'dot', 'mermaid', 'json'], help: 'One of' },
    ...TARGET_OPTIONS,
  },
  async run(values, operands): Promise<0> {
    const { depth, format } = values;
    if (depth !== undefined && !/^[1-9]\d*$/.test(depth))
      throw new UserError(`--depth takes a whole number from 1, not '${depth}'`);
    const { project, catalog } = await evaluateTarget(values, operands, 'graph');
    const whole = catalog.redactor().hideIn((values.resources ? orderingGraph : includeGraph)(project, catalog));
    const graph = depth === undefined ? whole : toDepth(whole, Number(depth));
    if (format === 'json') printJson(toPlain(project, graph));
    else if (format === 'dot') print(toDot(graph));
    else if (format === 'mermaid') printMermaid(graph);
    else print(toTree(graph, colorsFor(process.stdout)));
    if (format !== 'json') for (const note of graph.notes) printNotice(note);
    return 0;
  },
});

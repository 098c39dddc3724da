import type { Arrow, Graph, Vertex } from '@pplint/graph';
import { harmless } from '../terminal.ts';
import { arrowLines, vertexLines } from './wording.ts';

const RED = '#d00000';

/** Graphviz reads HTML entities and its own backslash escapes even between quotes. */
const dotText = (lines: readonly string[]): string =>
  `"${lines.map((line) => line.replaceAll('&', '&amp;').replace(/["\\]/g, '\\$&')).join('\\n')}"`;

const DOT_SHAPES: Readonly<Record<Vertex['kind'], string>> = {
  node: 'box3d',
  class: 'box',
  define: 'component',
  resource: 'box',
  unknown: 'box',
};

function dotVertex(vertex: Vertex, isRoot: boolean): string {
  const styles = [vertex.kind === 'resource' && 'rounded', vertex.unknown !== undefined && 'dashed'].filter(Boolean);
  const style = styles.length > 0 ? `, style="${styles.join(',')}"` : '';
  return `n${vertex.id} [label=${dotText(vertexLines(vertex, isRoot))}, shape=${DOT_SHAPES[vertex.kind]}${style}];`;
}

function dotArrow(arrow: Arrow): string {
  const lines = arrowLines(arrow);
  const attributes = [
    lines.length > 0 && `label=${dotText(lines)}`,
    arrow.condition !== undefined && 'style=dashed',
    arrow.how === 'contains' && 'arrowhead=odot',
    arrow.inCycle && `color="${RED}", fontcolor="${RED}", penwidth=2`,
  ].filter(Boolean);
  return `n${arrow.from} -> n${arrow.to}${attributes.length > 0 ? ` [${attributes.join(', ')}]` : ''};`;
}

export function toDot({ name, roots, vertices, arrows }: Graph): string {
  const rootIds = new Set(roots);
  const lines = [
    'rankdir=LR;',
    'node [fontname="sans-serif"];',
    'edge [fontname="sans-serif", fontsize=10];',
    ...vertices.map((vertex) => dotVertex(vertex, rootIds.has(vertex.id))),
    ...arrows.map(dotArrow),
  ];
  return `digraph ${dotText([harmless(name)])} {\n${lines.map((line) => `  ${line}\n`).join('')}}\n`;
}

/** What Mermaid may read as syntax, Markdown, HTML, mathematics or an icon, and the words that it obeys even in a label. */
const MERMAID_SYNTAX =
  /[^\p{L}\p{N}\p{M} ./,'[\]:=?…_-]|(?<!:):(?!:)|(?<![\p{L}\p{N}])_|s(?=tyle)|c(?=lassDef)|d(?=irection)/gu;

const mermaidText = (lines: readonly string[]): string =>
  `"${lines.map((line) => line.replace(MERMAID_SYNTAX, (character) => `#${character.codePointAt(0)};`)).join('<br>')}"`;

const MERMAID_SHAPES: Readonly<Record<Vertex['kind'], readonly [string, string]>> = {
  node: ['([', '])'],
  class: ['[', ']'],
  define: ['[[', ']]'],
  resource: ['(', ')'],
  unknown: ['[', ']'],
};

function mermaidVertex(vertex: Vertex, isRoot: boolean): string {
  const [open, close] = MERMAID_SHAPES[vertex.kind];
  const style = vertex.unknown === undefined ? '' : ':::unknown';
  return `n${vertex.id}${open}${mermaidText(vertexLines(vertex, isRoot))}${close}${style}`;
}

function mermaidArrow(arrow: Arrow): string {
  const lines = arrowLines(arrow);
  const line = `${arrow.condition === undefined ? '--' : '-.-'}${arrow.how === 'contains' ? 'o' : '>'}`;
  return `n${arrow.from} ${line}${lines.length > 0 ? `|${mermaidText(lines)}|` : ''} n${arrow.to}`;
}

export function toMermaid({ roots, vertices, arrows }: Graph): string {
  const rootIds = new Set(roots);
  const inCycles = arrows.flatMap(({ inCycle }, index) => (inCycle ? index : []));
  const lines = [
    ...vertices.map((vertex) => mermaidVertex(vertex, rootIds.has(vertex.id))),
    ...arrows.map(mermaidArrow),
    'classDef unknown stroke-dasharray:5 5',
  ];
  if (inCycles.length > 0) lines.push(`linkStyle ${inCycles.join(',')} stroke:${RED},stroke-width:3px`);
  return `flowchart LR\n${lines.map((line) => `  ${line}\n`).join('')}`;
}

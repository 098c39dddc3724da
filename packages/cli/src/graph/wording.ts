import type { Arrow, Vertex } from '@pplint/graph';
import { harmless } from '../terminal.ts';

/** A box in a picture, and Graphviz's parser, hold only so much. */
const MAX_NAME = 200;
const MAX_CONDITION = 60;

const VERBS: Readonly<Record<Arrow['how'], string>> = {
  include: '',
  contain: 'contain',
  require: 'require',
  declare: 'declare',
  inherits: 'inherits',
  order: '',
  refresh: 'refresh',
  autorequire: 'autorequire',
  contains: 'contains',
};

/** Empty for the usual kind of arrow in each graph. */
export const verbOf = ({ how }: Arrow): string => VERBS[how];

export function clipped(text: string, length: number): string {
  const characters = [...text];
  return harmless(characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : text);
}

/** The lines of a box in a picture. Any condition but a root's is on the arrows that lead to it. */
export function vertexLines({ name, condition, unknown, isCut }: Vertex, isRoot: boolean): string[] {
  const when = isRoot && condition !== undefined ? [`if ${clipped(condition, MAX_CONDITION)}`] : [];
  const doubt = unknown === undefined ? [] : [`? ${harmless(unknown)}`];
  return [clipped(name, MAX_NAME) + (isCut ? ' …' : ''), ...doubt, ...when];
}

/** The lines beside an arrow in a picture. */
export function arrowLines(arrow: Arrow): string[] {
  const condition = arrow.condition === undefined ? '' : `if ${clipped(arrow.condition, MAX_CONDITION)}`;
  return [verbOf(arrow), condition, arrow.inCycle ? 'cycle' : ''].filter(Boolean);
}

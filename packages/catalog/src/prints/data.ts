// Hiera's data, apart from any node.
import { perObject } from '@pplint/base/collections';
import { type DataNode, defineProjectQuery, digestOf, type Project } from '@pplint/project';
import { fitsParts } from '../world/table.ts';

/** A name in which each part that is no string may be anything. */
export type Outline = readonly (string | undefined)[];

const isPlain: (node: DataNode) => boolean = perObject((node: DataNode) => {
  if (node.kind === 'list') return node.items.every(isPlain);
  if (node.kind === 'map')
    return [...node.entries].every(([name, { value }]) => !name.includes('%{') && isPlain(value));
  return node.kind === 'scalar' && !String(node.value).includes('%{');
});

/** A large hash may be mentioned by thousands of calls, and reads the same for all of them unless it interpolates. */
const digests = new WeakMap<DataNode, string>();

/** Without its places. `expand` gives what stands for each string. */
export function printOfData(
  project: Project,
  path: string,
  node: DataNode,
  expand: (text: string) => unknown = String,
): unknown {
  if (node.kind === 'scalar' || !isPlain(node)) return spelledOut(project, path, node, expand);
  if (!digests.has(node)) digests.set(node, digestOf(JSON.stringify(spelledOut(project, path, node, String))));
  return digests.get(node);
}

function spelledOut(project: Project, path: string, node: DataNode, expand: (text: string) => unknown): unknown {
  const of = (part: DataNode): unknown => printOfData(project, path, part, expand);
  switch (node.kind) {
    case 'scalar':
      return typeof node.value === 'string'
        ? ['', expand(node.value)]
        : [node.digits ?? String(node.value), node.isFloat];
    case 'list':
      return { items: node.items.map(of) };
    case 'map':
      return { entries: Array.from(node.entries, ([name, { value }]) => [expand(name), of(value)]) };
    default:
      return { unknown: node.ciphertext ?? project.text(path)?.text.slice(node.start, node.end) };
  }
}

const matchingKeys = defineProjectQuery('keys like', (project, json) => {
  const outline = JSON.parse(json) as Outline;
  const known = outline.filter((part) => typeof part === 'string');
  const module = project.module(/^(\w+)::/.exec(outline[0] ?? '')?.[1] ?? '');
  const paths = [...project.hiera.dataFiles(), ...(module ? project.hiera.dataFiles(module) : [])];
  const keys = paths.flatMap((path) => {
    const text = project.text(path)?.text ?? '';
    return known.every((part) => text.includes(part)) ? [...(project.hiera.entries(path)?.keys() ?? [])] : [];
  });
  return JSON.stringify([...new Set(keys)].filter((key) => fitsParts(outline, key)).sort());
});

/** The Hiera keys that some file sets, and that fit the known parts of a computed key. */
export const keysLike = (project: Project, outline: Outline): string[] =>
  JSON.parse(matchingKeys(project, JSON.stringify(outline))) as string[];

const allData = defineProjectQuery('all data', (project) => {
  const ofFile = (path: string): unknown => {
    const root = project.data(path)?.root;
    return [path, root ? printOfData(project, path, root) : project.text(path)?.text];
  };
  return digestOf(JSON.stringify(project.hiera.dataFiles().map(ofFile)));
});

/** For a lookup of whose key nothing is known. */
export const printOfAllData = (project: Project): string => allData(project, '');

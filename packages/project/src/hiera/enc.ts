import { normalName } from '@pplint/grammar/names';
import type { Files } from '../files.ts';
import { syntaxProblemsOf } from '../layout/layout.ts';
import type { ProjectProblem } from '../model.ts';
import { baseName } from '../paths.ts';
import type { DataNode } from '../yaml/model.ts';
import { entriesOf, fieldOf, itemsOf, stringOf } from '../yaml/nodes.ts';
import type { EncClass, EncNode } from './model.ts';

const EXTENSION = /\.(?:ya?ml|json)$/;

/** Ruby scripts often print the keys as symbols. */
const encField = (root: DataNode | undefined, name: string): DataNode | undefined =>
  fieldOf(root, name) ?? fieldOf(root, `:${name}`);

function classesOf(path: string, classes: DataNode | undefined): EncClass[] {
  const named = (node: DataNode, value?: DataNode): EncClass[] => {
    const name = stringOf(node);
    const parameters = entriesOf(value).size > 0 ? entriesOf(value) : undefined;
    return name ? [{ path, start: node.start, end: node.end, name: normalName(name), parameters }] : [];
  };
  if (classes?.kind === 'map') return [...classes.entries.values()].flatMap(({ key, value }) => named(key, value));
  return itemsOf(classes).flatMap((item) => named(item));
}

/** Reads a file of ENC output, or a folder with one for each node. */
export function readEnc(files: Files, source: string | undefined): { nodes: EncNode[]; problems: ProjectProblem[] } {
  const nodes: EncNode[] = [];
  const problems: ProjectProblem[] = [];
  if (source === undefined) return { nodes, problems };
  const kind = files.inputs.kind(source);
  if (!kind)
    problems.push({ path: source, start: 0, end: 0, message: 'no such file or directory, given as the ENC output' });
  for (const path of kind === 'file' ? [source] : files.below(source).filter((each) => EXTENSION.test(each))) {
    problems.push(...syntaxProblemsOf(files, path));
    const document = files.data(path);
    if (!document?.readable) continue;
    const { root } = document;
    if (root && root.kind !== 'map') {
      problems.push({
        path,
        start: root.start,
        end: root.end,
        message: 'ENC output is a hash with `classes` and `parameters`',
      });
      continue;
    }
    nodes.push({
      name: baseName(path).replace(EXTENSION, ''),
      path,
      classes: classesOf(path, encField(root, 'classes')),
      parameters: entriesOf(encField(root, 'parameters')),
      environment: encField(root, 'environment'),
    });
  }
  return { nodes, problems };
}

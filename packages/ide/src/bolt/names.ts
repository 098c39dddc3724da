// The names in Bolt's files that are not in their trees, and what their keys mean.
import type { Entity } from '@pplint/analysis';
import type { Range } from '@pplint/grammar';
import { stringOf } from '@pplint/project';
import type { Code } from '../code.ts';
import { placeIn } from './place.ts';

interface Named extends Range {
  readonly subject: Entity;
  readonly isDefinition: boolean;
}

/** A task's parameter where it is declared, one of its implementations, or a task or plan that a project lists. */
export function nameInBolt({ project }: Code, path: string, offset: number): Named | undefined {
  const place = placeIn(project, path, offset);
  if (!place) return undefined;
  const { node, shape, entry, isKey, parent } = place;
  const task = project.bolt.kindOf(path) === 'task' ? project.bolt.nameAt(path)! : undefined;
  if (isKey) {
    if (task === undefined || parent!.entry?.name !== 'parameters' || parent!.parent!.parent) return undefined;
    const subject = { kind: 'parameter', name: entry!.name, owner: { kind: 'task', name: task } } as const;
    return { start: entry!.key.start + 1, end: entry!.key.end - 1, subject, isDefinition: true };
  }
  const [kind, name] = [shape?.names, stringOf(node)];
  const isInTree = kind !== 'implementation' && project.bolt.source(path);
  if (!kind || kind === 'dataType' || isInTree || name === undefined) return undefined;
  const subject: Entity =
    kind === 'implementation' ? { kind: 'boltFile', name: `${task!.split('::', 1)[0]}/tasks/${name}` } : { kind, name };
  return { start: node.start, end: node.end, subject, isDefinition: false };
}

export function keyHelp({ project }: Code, path: string, offset: number): (Range & { markdown: string }) | undefined {
  const { isKey, entry, shape } = placeIn(project, path, offset) ?? {};
  return isKey && shape?.doc ? { start: entry!.key.start, end: entry!.key.end, markdown: shape.doc } : undefined;
}

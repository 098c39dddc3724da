import type { Analysis } from '../analysis.ts';
import type { Entity } from '../model.ts';
import { wantsSensitive } from '../types/match.ts';

export function takesSensitive(analysis: Analysis, owner: Entity, parameter: string): boolean {
  const signature = analysis.signature(owner);
  const taker = signature.status === 'found' ? signature.value.parameters.get(parameter) : undefined;
  return taker !== undefined && (taker.isSensitive === true || wantsSensitive(taker.type));
}

/** Whether the file is a task's metadata, and says so of the parameter. */
export function isSensitiveInTask(analysis: Analysis, path: string, parameter: string): boolean {
  const name = analysis.project.bolt.nameAt(path);
  return name !== undefined && takesSensitive(analysis, { kind: 'task', name }, parameter);
}

/** Whether Hiera turns the key's value into a Sensitive, or gives it to a parameter that wants one. */
export function isSensitiveKey(analysis: Analysis, key: string): boolean {
  if (analysis.project.hiera.options(key).convertTo?.startsWith('Sensitive')) return true;
  const cut = key.lastIndexOf('::');
  return cut > 0 && takesSensitive(analysis, { kind: 'class', name: key.slice(0, cut) }, key.slice(cut + 2));
}

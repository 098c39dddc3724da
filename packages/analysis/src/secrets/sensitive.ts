import type { Analysis } from '../analysis.ts';
import type { Entity } from '../model.ts';
import { wantsSensitive } from '../types/match.ts';

export function takesSensitive(analysis: Analysis, owner: Entity, parameter: string): boolean {
  const signature = analysis.signature(owner);
  const type = signature.status === 'found' ? signature.value.parameters.get(parameter)?.type : undefined;
  return type !== undefined && wantsSensitive(type);
}

/** Whether Hiera turns the key's value into a Sensitive, or gives it to a parameter that wants one. */
export function isSensitiveKey(analysis: Analysis, key: string): boolean {
  if (analysis.project.hiera.options(key).convertTo?.startsWith('Sensitive')) return true;
  const cut = key.lastIndexOf('::');
  return cut > 0 && takesSensitive(analysis, { kind: 'class', name: key.slice(0, cut) }, key.slice(cut + 2));
}

import type { Project } from '@pplint/project';
import type { Value } from './values/value.ts';

/** Puppet takes the first that exists. Its path is added to `used`. False if none can exist. */
export function useFirstFile(project: Project, names: readonly Value[], used: string[]): boolean {
  let mayExist = names.length === 0;
  for (const name of names) {
    const found = typeof name === 'string' ? project.findFile(name) : undefined;
    mayExist ||= found?.status !== 'missing';
    if (found?.status === 'found') return used.push(found.value) > 0;
  }
  return mayExist;
}

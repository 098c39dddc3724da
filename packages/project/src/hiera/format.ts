import type { DataFormat } from '../yaml/model.ts';
import type { HieraSource } from './model.ts';

/** The backend decides how a data file is read, whatever its name. Undefined if none of Puppet's own reads it. */
export function formatOf(sources: readonly HieraSource[]): DataFormat | undefined {
  if (!sources.some(({ level }) => level.isReadable)) return undefined;
  return sources.some(({ level }) => level.backend === 'json_data') ? 'json' : 'yaml';
}

import type { DataFormat } from '../yaml/model.ts';
import type { HieraSource } from './model.ts';

/** The backend decides how a data file is read, whatever its name. Undefined if no level reads it. */
export function formatOf(sources: readonly HieraSource[]): DataFormat | undefined {
  if (sources.length === 0) return undefined;
  return sources.some(({ level }) => level.backend === 'json_data') ? 'json' : 'yaml';
}

import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';

interface Candidates {
  readonly isTrusted: boolean;
  /** The `pplint.path` setting. */
  readonly configured: string;
  readonly folders: readonly string[];
  readonly bundled: string;
}

/** The project's own pplint agrees with its CI, but is the project's code, so it needs trust. */
export function findServer({ isTrusted, configured, folders, bundled }: Candidates): string {
  if (!isTrusted) return bundled;
  if (configured) return resolve(folders[0] ?? '', configured);
  return folders.map((folder) => join(folder, 'node_modules/pplint/dist/pplint.js')).find(existsSync) ?? bundled;
}

import { homedir } from 'node:os';
import { joinPath, toAbsolute } from './paths.ts';

/** Outside the repository, so that a run leaves no trace in it. */
export function cacheFolder(): string {
  const { PPLINT_CACHE_DIR, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (PPLINT_CACHE_DIR) return toAbsolute(PPLINT_CACHE_DIR);
  return toAbsolute('pplint', XDG_CACHE_HOME || LOCALAPPDATA || toAbsolute('.cache', homedir()));
}

/** Where `pplint install` keeps modules. */
export const storeFolder = (): string => joinPath(cacheFolder(), 'store');

/** A file that each install which changes the store writes last, so that an editor has one thing to watch. */
export const installMark = (): string => joinPath(storeFolder(), 'changed');

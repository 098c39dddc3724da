import nodePath from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { toAbsolute } from '@pplint/ide';

const IS_WINDOWS = process.platform === 'win32';

/** A document that is no file, such as a new one, gets a path where no project is. */
export function pathOf(uri: string, windows = IS_WINDOWS): string {
  const platform = windows ? nodePath.win32 : nodePath.posix;
  const path = uri.startsWith('file:') ? fileURLToPath(uri, { windows }) : `/(unsaved)/${encodeURIComponent(uri)}.pp`;
  return toAbsolute(path, '.', platform);
}

export function uriOf(path: string, windows = IS_WINDOWS): string {
  return pathToFileURL(windows ? path.replaceAll('/', '\\') : path, { windows }).href;
}

import nodePath from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { toAbsolute, UNTITLED_FOLDER } from '@pplint/ide';

const IS_WINDOWS = process.platform === 'win32';

export function pathOf(uri: string, windows = IS_WINDOWS): string {
  const platform = windows ? nodePath.win32 : nodePath.posix;
  const path = uri.startsWith('file:')
    ? fileURLToPath(uri, { windows })
    : `${UNTITLED_FOLDER}${encodeURIComponent(uri)}.pp`;
  return toAbsolute(path, '.', platform);
}

export function uriOf(path: string, windows = IS_WINDOWS): string {
  return pathToFileURL(windows ? path.replaceAll('/', '\\') : path, { windows }).href;
}

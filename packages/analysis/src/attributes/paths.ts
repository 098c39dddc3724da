// Which paths are absolute. The agent judges that by the rule of its own system.
import { quote } from '@pplint/grammar/quoting';
import type { AttributeFault, ResourceValues } from '../model.ts';
import { textOf } from '../types/core.ts';
import type { PuppetType } from '../types/model.ts';
import { describeValue } from '../types/print.ts';

type Platform = ResourceValues['platform'];

// Ruby's `^` holds at the start of any line.
const ON_POSIX = /^\//m;
const ON_WINDOWS = /^(?:[a-z]:[\\/]|[\\/]{2})/im;

export const isAbsolute = (path: string, platform: Platform): boolean =>
  (platform !== 'windows' && ON_POSIX.test(path)) || (platform !== 'posix' && ON_WINDOWS.test(path));

/** For a path that another system would take: the words that say so. */
export const whereNot = (path: string, platform: Platform): string =>
  !isAbsolute(path, undefined) ? '' : platform === 'windows' ? ' on Windows' : ' except on Windows';

/** The start of a string, if enough of it is known to tell an absolute path. */
export function startOf(value: PuppetType | undefined): string | undefined {
  const prefix = value?.kind === 'string' ? value.prefix : undefined;
  return prefix === undefined || /^["']?(?:[\\/]|[a-z]:?)?$/i.test(prefix) ? textOf(value) : prefix;
}

const NO_PATHS = new Set<PuppetType['kind']>(['integer', 'float', 'boolean', 'tuple', 'type']);

const LONGEST_SHOWN = 255;

/** Long paths differ at their ends, so they are not cut as other texts are. */
function describePath(value: PuppetType): string {
  const text = textOf(value);
  return text && text.length <= LONGEST_SHOWN ? `the String ${quote(text)}` : describeValue(value);
}

/** `what` is the subject of the message, such as `a file's path`. */
export function* needsAbsolute(
  { platform }: ResourceValues,
  attribute: string | undefined,
  value: PuppetType | undefined,
  what: string,
): Generator<AttributeFault> {
  const start = startOf(value);
  if (!value || (start === undefined ? !NO_PATHS.has(value.kind) : isAbsolute(start, platform))) return;
  const where = whereNot(start ?? '', platform);
  const help =
    where === ' on Windows'
      ? "begin it with a drive, as in 'C:/'"
      : /^\s/.test(start ?? '')
        ? 'remove the space before it'
        : attribute === undefined && where === ''
          ? "give the title as a full path, or add a 'path' attribute"
          : undefined;
  yield { attribute, message: `${what} must be absolute, and ${describePath(value)} is not${where}`, help };
}

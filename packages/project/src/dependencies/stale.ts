import type { Files } from '../files.ts';
import { joinPath } from '../paths.ts';
import type { Metadata, PuppetfileModule, Staleness } from './model.ts';
import { exactVersion, meetsConstraint } from './versions.ts';

const COMMIT = /^[\da-f]{7,64}$/;

/** The commit that a ref of a clone stands for. A tag with a message that is not packed gives the tag's own hash. */
function commitOf(files: Files, directory: string, ref: string): string | undefined {
  const read = (name: string): string | undefined => files.text(joinPath(directory, `.git/${name}`))?.text.trim();
  const lines = read('packed-refs')?.split('\n') ?? [];
  const at = lines.findIndex((line) => line.endsWith(` ${ref}`));
  const packed = at < 0 ? undefined : (/^\^(\w+)/.exec(lines[at + 1] ?? '')?.[1] ?? lines[at]!.split(' ')[0]);
  const found = read(ref) ?? packed;
  if (ref === 'HEAD' && found?.startsWith('ref: refs/')) return commitOf(files, directory, found.slice('ref: '.length));
  return found && COMMIT.test(found) ? found : undefined;
}

export const headOf = (files: Files, directory: string): string | undefined => commitOf(files, directory, 'HEAD');

function ofGit(files: Files, directory: string, pinned: string, version: string | undefined): Staleness | undefined {
  const head = headOf(files, directory);
  if (head && COMMIT.test(pinned))
    return head.startsWith(pinned) ? undefined : { pinned: pinned.slice(0, 12), installed: head.slice(0, 12) };
  // A fork's tag need not be the version in its metadata, so the clone has the last word.
  const [wanted, installed] = [exactVersion(pinned), exactVersion(version)];
  if (!wanted || !installed || head === (commitOf(files, directory, `refs/tags/${pinned}`) ?? '')) return undefined;
  return wanted.split('-')[0] === installed.split('-')[0] ? undefined : { pinned, installed };
}

/** How the installed copy differs from the one that a deployment would install, where that can be told. */
export function stalenessOf(
  files: Files,
  { source, version: pin, ref, directory }: PuppetfileModule,
  metadata: Metadata | undefined,
): Staleness | undefined {
  const installed = metadata?.version?.value;
  if (source === 'git' && ref) return ofGit(files, directory, ref.value, installed);
  if (source !== 'forge' || !pin || !installed || pin.value === installed || !exactVersion(installed)) return undefined;
  const exact = exactVersion(pin.value);
  const fits = exact ? exact === exactVersion(installed) : meetsConstraint(installed, pin.value);
  return fits === false ? { pinned: pin.value, installed } : undefined;
}

import { storeFolder } from '../cache-folder.ts';
import type { Host } from '../host.ts';
import { isInside, joinPath, toAbsolute } from '../paths.ts';
import { digestOf } from '../queries/cell.ts';
import { forgeUrl, PUBLIC_FORGE } from './forge-choice.ts';
import type { ArchiveOrigin, GitOrigin, Origin } from './model.ts';

/** What an install found a name such as a branch to stand for. */
export interface Answer {
  /** From the store's top. Null if there is no such thing. */
  readonly folder: string | null;
  /** It is a tag or a commit, and is not asked for again. */
  readonly isFixed?: boolean;
}

/** The folder of each module that an install chose for a set of ranges, from the store's top. */
export type Solution = Readonly<Record<string, string>>;

const shortDigest = (...parts: readonly unknown[]): string =>
  Buffer.from(digestOf(JSON.stringify(parts)), 'base64').toString('hex', 0, 10);

/** A new token is no new repository. */
const withoutLogin = (url: string): string => url.replace(/^(https?:\/\/)[^/]*@/i, '$1');

/** The last word of an address, for people who look at paths, and a digest to tell addresses apart. */
function folderName(url: string): string {
  const address = withoutLogin(url).replace(/\/+$/, '');
  const word = /[\w-]*$/.exec(
    address
      .replace(/[?#].*/, '')
      .replace(/\.(?:git|tgz|tar\.gz)$/, '')
      .slice(-40),
  )![0];
  return `${word}-${shortDigest(address)}`;
}

/**
 * Says where things lie in the store, for the install that writes them and for the check that reads them. A module's
 * folder is named by what it holds and never changes, so any number of revisions and repositories share the store.
 */
export class Store {
  readonly top = storeFolder();
  readonly #host: Pick<Host, 'kind' | 'read'>;
  readonly #forge: string;

  /** `forge` is the one that the repository names. Each has its own releases, so none can pass for another's. */
  constructor(host: Pick<Host, 'kind' | 'read'>, forge: string | undefined) {
    const url = forgeUrl(forge ?? PUBLIC_FORGE);
    this.#host = host;
    this.#forge = url?.origin === PUBLIC_FORGE ? 'forge' : `forge-${shortDigest(url?.origin, url?.pathname)}`;
  }

  pathOf(folder: string): string {
    return joinPath(this.top, folder);
  }

  has(folder: string | null | undefined): folder is string {
    return typeof folder === 'string' && this.#host.kind(this.pathOf(folder)) === 'directory';
  }

  /** The module's directory in what was fetched for it. Undefined if its subdirectory is not there. */
  moduleIn(folder: string, origin: Origin): string | undefined {
    const top = this.pathOf(folder);
    const directory = toAbsolute(`./${(origin.kind === 'git' && origin.subdirectory) || ''}`, top);
    return isInside(top, directory) && this.#host.kind(directory) === 'directory' ? directory : undefined;
  }

  releaseFolder(slug: string, version: string): string {
    return `${this.#forge}/${slug.toLowerCase()}-${version}`;
  }

  commitFolder(url: string, commit: string): string {
    return `git/${folderName(url)}/${commit}`;
  }

  archiveFolder(url: string, sha256: string): string {
    return `archive/${folderName(url)}/${sha256}`;
  }

  latestFile(slug: string): string {
    return this.#recordFile('latest', this.#forge, slug.toLowerCase());
  }

  refFile(url: string, ref: string): string {
    return this.#recordFile('ref', folderName(url), ref);
  }

  archiveFile({ url, sha256 }: ArchiveOrigin): string {
    return this.#recordFile('archive', folderName(url), sha256);
  }

  /** `wishes` is all that the choice rests on. */
  solutionFile(wishes: unknown): string {
    return this.#recordFile('solution', this.#forge, wishes);
  }

  recorded<Record extends Answer | Solution = Answer>(file: string): Record | undefined {
    const text = this.#host.read(file);
    try {
      return typeof text === 'string' ? (JSON.parse(text) ?? undefined) : undefined;
    } catch {
      // A damaged record is none, and the next install writes it again.
      return undefined;
    }
  }

  /** What the store holds for anything but a range. `controlRef` is the name under which the control branch is recorded. */
  find(origin: Origin, controlRef: string): Answer | undefined {
    const answer = this.#answerFor(origin, controlRef);
    return this.has(answer?.folder) ? answer : undefined;
  }

  #answerFor(origin: Origin, controlRef: string): Answer | undefined {
    if (origin.kind === 'release') return { folder: this.releaseFolder(origin.slug, origin.version), isFixed: true };
    if (origin.kind === 'latest') return this.recorded(this.latestFile(origin.slug));
    if (origin.kind === 'archive') return this.recorded(this.archiveFile(origin));
    return origin.kind === 'git' ? this.#firstRef(origin, controlRef) : undefined;
  }

  #firstRef({ url, refs, followsControlBranch }: GitOrigin, controlRef: string): Answer | undefined {
    // A branch that was made since the last install is hardly one of the module's too.
    const ofControl = followsControlBranch ? this.recorded(this.refFile(url, controlRef)) : undefined;
    if (ofControl?.folder) return ofControl;
    for (const ref of refs) {
      const answer = this.recorded(this.refFile(url, ref));
      if (answer?.folder !== null) return answer;
    }
    return undefined;
  }

  #recordFile(...question: readonly unknown[]): string {
    return this.pathOf(`resolved/${shortDigest(...question)}.json`);
  }
}

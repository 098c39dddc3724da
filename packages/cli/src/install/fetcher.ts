import { Readable } from 'node:stream';
import { UserError } from '@pplint/linter';
import { type Answer, type ArchiveOrigin, diskHost, type GitOrigin, joinPath, type Origin } from '@pplint/project';
import { checksumOf, type Forge } from '../forge/forge.ts';
import { loginOf, withoutLogins } from '../forge/http.ts';
import { Remote } from './remote.ts';
import type { StoreWriter } from './store-writer.ts';
import { gunzipped, unpack, type Unpacking } from './unpack.ts';

export interface ControlBranch {
  /** Undefined if there is none. */
  readonly name: string | undefined;
  /** The ref under which a check will look for it. */
  readonly recordedAs: string;
}

const FULL_HASH = /^(?:[\da-f]{40}|[\da-f]{64})$/i;
const MAY_BE_IN_HISTORY = /^[\da-f]{4,}$|[~^]|-g[\da-f]{4,}$/i;

/** A module's tests are most of its files, and no part of a site. */
const WHOLE: Unpacking = { place: (parts) => (parts[0] === 'spec' ? [] : parts), moduleIn: (top) => top };

/** A release lies in a folder of its own, which as a rule is named by its version. */
const RELEASE: Unpacking = {
  place: (parts) => WHOLE.place(/-\d+\.\d+\.\d+/.test(parts[0] ?? '') ? parts.slice(1) : parts),
  moduleIn(top) {
    const folders = [top, ...diskHost.list(top).map(({ name }) => joinPath(top, name))];
    const module = folders.find((folder) => diskHost.kind(joinPath(folder, 'metadata.json')) === 'file');
    if (!module) throw new UserError('its archive has no metadata.json');
    return module;
  },
};

/** Brings modules into the store. Its methods give the folder there, and throw a UserError or the system's. */
export class Fetcher {
  readonly #store: StoreWriter;
  readonly #forge: () => Forge;
  readonly #control: () => ControlBranch;
  readonly #updates: boolean;
  readonly #remotes = new Map<string, Remote>();

  /** With `updates`, what an earlier install has settled is asked for again. */
  constructor(store: StoreWriter, forge: () => Forge, control: () => ControlBranch, updates: boolean) {
    this.#store = store;
    this.#forge = forge;
    this.#control = control;
    this.#updates = updates;
  }

  async fetch(origin: Origin): Promise<string> {
    if (origin.kind === 'release') return this.#release(origin.slug, origin.version);
    if (origin.kind === 'latest') return this.#latest(origin.slug, origin.isKept);
    if (origin.kind === 'git') return this.#git(origin);
    if (origin.kind === 'archive') return this.#archive(origin);
    throw new UserError(origin.kind === 'unknown' ? origin.why : 'it has no version to install');
  }

  async #release(slug: string, version: string): Promise<string> {
    if (!/^\w+-\w+$/.test(slug)) throw new UserError(`'${slug}' is no name of a module on the Forge`);
    const folder = this.#store.releaseFolder(slug, version);
    await this.#store.add(folder, async (scratch) =>
      unpack(gunzipped(await this.#forge().download(slug, version)), scratch, RELEASE),
    );
    return folder;
  }

  async #latest(slug: string, isKept: boolean): Promise<string> {
    const { folder } = await this.#answer(this.#store.latestFile(slug), isKept, async () => ({
      folder: await this.#release(slug, await this.#forge().latest(slug)),
    }));
    return folder!;
  }

  async #archive(origin: ArchiveOrigin): Promise<string> {
    const { url, sha256 } = origin;
    if (!/^https?:/.test(url) || !URL.canParse(url))
      throw new UserError('pplint takes a tarball only by http or https');
    const { folder } = await this.#answer(this.#store.archiveFile(origin), false, async () => {
      const address = new URL(url);
      const { status, body } = await this.#forge().http.get(address, loginOf(address));
      if (status !== 200) throw new UserError(`${address.origin} answered ${status}`);
      const checksum = checksumOf('sha256', body);
      if (sha256 && checksum !== sha256.toLowerCase())
        throw new UserError('the download does not match its SHA256 checksum');
      const folder = this.#store.archiveFolder(url, checksum);
      const tar = (): Readable => (body[0] === 0x1f ? gunzipped(body) : Readable.from([body]));
      await this.#store.add(folder, (scratch) => unpack(tar(), scratch, WHOLE));
      return { folder, isFixed: Boolean(sha256) };
    });
    return folder!;
  }

  async #git({ url, refs, followsControlBranch }: GitOrigin): Promise<string> {
    const tried = [
      ...(followsControlBranch ? [this.#control()] : []),
      ...refs.map((name) => ({ name, recordedAs: name })),
    ];
    for (const { name, recordedAs } of tried) {
      const { folder } = await this.#answer(this.#store.refFile(url, recordedAs), false, async () =>
        name === undefined ? { folder: null } : this.#ref(url, name),
      );
      if (folder) return folder;
    }
    const names = tried.flatMap(({ name }) => (name === undefined ? [] : `'${name}'`));
    if (names.length === 0) throw new UserError('the checkout is on no branch, and there is no :default_branch');
    throw new UserError(`${withoutLogins(url)} has no ${names.join(' and no ')}`);
  }

  async #ref(url: string, name: string): Promise<Answer> {
    if (/^-|[\s\p{Cc}]/u.test(name)) throw new UserError(`'${name}' is no name of a tag, a branch or a commit`);
    if (!this.#remotes.has(url)) this.#remotes.set(url, new Remote(url, () => this.#store.scratchPath()));
    const remote = this.#remotes.get(url)!;
    const isHash = FULL_HASH.test(name);
    const ref = isHash ? undefined : await remote.refNamed(name);
    const commit = isHash
      ? name.toLowerCase()
      : (ref?.commit ?? (MAY_BE_IN_HISTORY.test(name) && (await remote.commitNamed(name))));
    if (!commit) return { folder: null };
    const folder = this.#store.commitFolder(url, commit);
    if (!this.#store.has(folder)) {
      const clone = await remote.fetch(commit, ref?.name);
      if (!clone) return { folder: null };
      await this.#store.add(folder, (scratch) => remote.export(clone, commit, (tar) => unpack(tar, scratch, WHOLE)));
    }
    return { folder, isFixed: ref ? ref.name.startsWith('refs/tags/') : /^[\da-f]+$/i.test(name) };
  }

  /** The recorded answer if that stands, or else a new one, which is recorded. */
  async #answer(file: string, isKept: boolean, ask: () => Promise<Answer>): Promise<Answer> {
    const earlier = this.#store.recorded(file);
    if (!this.#updates && (isKept || earlier?.isFixed) && this.#store.has(earlier?.folder)) return earlier!;
    const answer = await ask();
    this.#store.record(file, answer);
    return answer;
  }
}

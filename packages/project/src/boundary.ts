import { storeFolder } from './cache-folder.ts';
import type { DirectoryEntry, EntryKind, Host, Obstacle, ReadFailure } from './host.ts';
import { baseName, isInside, joinPath, parentOf, upwardFrom } from './paths.ts';

const OUTSIDE = { failure: 'outside', message: 'it leads out of the repository' } as const;

/** Settings that are sought in the folders above a project. A user's own may be links into a folder of dotfiles. */
const SETTINGS_FILE =
  /^\.?(?:pplint\.ya?ml|editorconfig|gitignore|puppet-lint\.rc|Rakefile|Gemfile(?:\.lock)?|environment\.conf)$/;
/** A job's token for its git server lies in `.git/config`. */
const PRIVATE_TO_GIT = /\/\.git\/(?!HEAD$|packed-refs$|refs\/)/;
const MODULE_CODE = /\/(?:metadata\.json$|(?:manifests|functions|types|plans|templates|lib|facts\.d)(?:\/|$))/g;
/** One record or one module. The folders above are not listed, so a repository finds only what it could pin. */
const STORED = /^\/(?:resolved|forge[^/]*|(?:git|archive)\/[^/]+)\/[^/]/;
const MODULE_METADATA = /"name"\s*:\s*"\w+[-/]\w+"/;

/**
 * A host that reads only what the user chose. A repository can point anywhere, with a link or a setting, and what is
 * read may be quoted in a public log. Whether a path exists is not kept back, so that what lies outside is unknown and
 * not missing.
 */
export class Boundary implements Host {
  readonly #host: Host;
  /** The user has had these modules installed in order that they are read. */
  readonly #store = storeFolder();
  /** Files and folders, as they were named and as they really are. */
  readonly #named = new Set<string>();
  readonly #real = new Set<string>();
  readonly #above = new Set<string>();
  /** The real paths that were asked for in vain. */
  readonly #refused = new Set<string>();
  /** What listings and named paths have shown, since asking for each real path would slow a check. */
  readonly #realPaths = new Map<string, string>();

  /** Settings are also sought from `cwd` upward. */
  constructor(host: Host, cwd: string) {
    this.#host = host;
    for (const folder of upwardFrom(cwd)) this.#above.add(folder);
  }

  /** Equal for boundaries that let the same be read. */
  get fingerprint(): string {
    return [...this.#real].sort().join('\n');
  }

  /** In the order in which they were, less those that added nothing. */
  get admitted(): string[] {
    return [...this.#named];
  }

  /** Lets a file or all in a folder be read, wherever it leads. True if that changes an earlier answer. */
  admit(path: string): boolean {
    if (this.#named.has(path)) return false;
    const real = this.#realOf(path);
    const isWithin = placeOf(this.#real, real) !== undefined;
    this.#realPaths.set(path, real);
    if (!isWithin || !this.covers(path)) this.#named.add(path);
    if (isWithin) return false;
    this.#real.add(real);
    if (this.#host.kind(path) === 'directory') for (const folder of upwardFrom(parentOf(path))) this.#above.add(folder);
    return [...this.#refused].some((each) => isInside(real, each) || isInside(each, path));
  }

  /** Whether the path, as it is written, is in a folder that was admitted. */
  covers(path: string): boolean {
    return placeOf(this.#named, path) !== undefined;
  }

  /** Call when files may have changed. */
  forget(): void {
    this.#realPaths.clear();
  }

  read(path: string): string | ReadFailure {
    if (!this.#realPaths.has(path) && !this.#host.kind(path)) return this.#host.read(path);
    const real = this.#realOf(path);
    const mayRead = this.#holds(path, real) || this.#isSettings(path, real) || this.#isPublishedCode(path, real);
    const isPrivate = PRIVATE_TO_GIT.test(real) && PRIVATE_TO_GIT.test(real.slice(placeOf(this.#real, real)?.length));
    return mayRead && !isPrivate ? this.#host.read(path) : OUTSIDE;
  }

  kind(path: string): EntryKind | undefined {
    return this.#host.kind(path);
  }

  list(directory: string): readonly DirectoryEntry[] {
    const entries = this.#host.list(directory);
    if (entries.length === 0 || this.#above.has(directory)) return entries;
    const real = this.#realOf(directory);
    if (!this.#holds(directory, real) && !this.#isPublished(real) && !this.#isPublishedCode(directory, real)) return [];
    for (const { name, isLink } of entries)
      if (!isLink) this.#realPaths.set(joinPath(directory, name), joinPath(real, name));
    return entries;
  }

  obstacles(directory: string): readonly Obstacle[] {
    if (!this.#realPaths.has(directory) && this.#host.kind(directory) !== 'directory') return [];
    return this.#holds(directory, this.#realOf(directory))
      ? this.#host.obstacles(directory)
      : [{ path: directory, ...OUTSIDE }];
  }

  realPath(path: string): string {
    return this.#host.realPath(path);
  }

  #realOf(path: string): string {
    return this.#realPaths.get(path) ?? this.#host.realPath(path);
  }

  #realStore(): string {
    if (!this.#realPaths.has(this.#store)) this.#realPaths.set(this.#store, this.#host.realPath(this.#store));
    return this.#realPaths.get(this.#store)!;
  }

  #holds(path: string, real: string): boolean {
    // Text that is only in memory has no real path.
    if (placeOf(this.#real, real) || (real === path && this.covers(path))) return true;
    // A link into the store is the repository's choice, and not the user's.
    const isStored = isInside(this.#store, path) && STORED.test(path.slice(this.#store.length));
    if (isStored && isInside(this.#realStore(), real)) return true;
    this.#refused.add(real);
    return false;
  }

  #isSettings(path: string, real: string): boolean {
    const isAbove = this.#above.has(parentOf(path)) && !this.covers(path);
    return isAbove && SETTINGS_FILE.test(baseName(path)) && SETTINGS_FILE.test(baseName(real));
  }

  #isPublished(directory: string): boolean {
    const metadata = this.#host.read(joinPath(directory, 'metadata.json'));
    return typeof metadata === 'string' && MODULE_METADATA.test(metadata);
  }

  /** Developers link in the modules that they work on. The code of one with metadata is made to be seen; its data is not. */
  #isPublishedCode(path: string, real: string): boolean {
    return [...real.matchAll(MODULE_CODE)].some(
      ({ index }) => path.endsWith(real.slice(index)) && this.#isPublished(real.slice(0, index)),
    );
  }
}

/** The nearest of the places that holds the path. */
function placeOf(places: ReadonlySet<string>, path: string): string | undefined {
  for (let current = path, last = ''; current !== last; last = current, current = parentOf(current))
    if (places.has(current)) return current;
  return undefined;
}

// One `mod` line, as r10k takes it.
import type { Range } from '@pplint/grammar';
import { isInside, joinPath, parentOf, toAbsolute } from '../paths.ts';
import type { Located, Origin, PuppetfileModule } from './model.ts';
import { splitModuleName } from './names.ts';
import type { Argument, PuppetfileCall } from './puppetfile-calls.ts';
import { fromLibrarian, isForgeVersion, isVersionRange } from './versions.ts';

export type OtherTool = 'librarian-puppet' | 'g10k';

/** What r10k says against a line. */
export interface Objection extends Range {
  readonly message: string;
  readonly help?: string | undefined;
  readonly takenBy?: OtherTool | undefined;
  /** r10k warns, and goes on. */
  readonly isMild?: boolean;
}

interface Reading {
  readonly path: string;
  readonly moduleDirectory: string;
  readonly object: (objection: Objection) => void;
}

type Options = ReadonlyMap<string, Argument>;
type Source = PuppetfileModule['source'];

const GIT_REFS = ['version', 'branch', 'tag', 'commit', 'ref'];
const GIT_OPTIONS = [...GIT_REFS, 'git', 'source', 'type', 'default_branch', 'install_path', 'exclude_spec', 'local'];
const ARCHIVE_OPTIONS = ['type', 'source', 'version', 'checksum', 'install_path', 'exclude_spec'];
const OTHERS_OPTIONS: Readonly<Record<string, OtherTool>> = {
  path: 'librarian-puppet',
  github_tarball: 'librarian-puppet',
  link: 'g10k',
  fallback: 'g10k',
  ignore_unreachable: 'g10k',
  use_ssh_agent: 'g10k',
  sha256sum: 'g10k',
};
const toolOf = (option: string): OtherTool | undefined =>
  Object.hasOwn(OTHERS_OPTIONS, option) ? OTHERS_OPTIONS[option] : undefined;

const COMPUTED: Origin = { kind: 'unknown', why: 'its line has Ruby that pplint does not run' };

export const rangeOf = (items: readonly Range[]): Range => ({ start: items[0]!.start, end: items.at(-1)!.end });

const is = (argument: Argument | undefined, kind: Argument['kind'], value?: string): boolean =>
  argument?.kind === kind && (value === undefined || argument.value === value);

const isNothing = (argument: Argument | undefined): boolean => !argument || argument.kind === 'nil';

const isComputed = (argument: Argument): boolean => !isNothing(argument) && argument.value === undefined;

/** Undefined if r10k has no kind of module for these options. */
function sourceOf(options: Options, type: string | undefined): Source | undefined {
  const local = options.get('local');
  if (options.has('git') || type === 'git') return 'git';
  if (options.has('svn') || type === 'svn') return 'svn';
  if (type === 'local' || !(isNothing(local) || is(local, 'boolean', 'false'))) return 'local';
  return type === 'forge' ? 'forge' : type === 'tarball' ? 'other' : undefined;
}

class ModuleLine {
  readonly module: PuppetfileModule;
  readonly #reading: Reading;
  readonly #title: Argument;
  readonly #options: Options;

  constructor(call: PuppetfileCall, reading: Reading) {
    const [title, ...versions] = call.positional;
    const versionCount = versions.length;
    // r10k looks options up as symbols, so one whose key is a string is none.
    const quoted = call.options?.flatMap(({ key }) => (key.kind === 'string' ? key : [])) ?? [];
    const options = new Map(
      call.options?.flatMap(({ key, value }) => (quoted.includes(key) ? [] : [[key.value, value]])),
    );
    this.#reading = reading;
    this.#title = title!;
    this.#options = options;

    const hasOptions = call.options !== undefined;
    const type = hasOptions ? options.get('type')?.value : 'forge';
    const known = sourceOf(options, type);
    const source = known ?? ([...options.keys()].some((key) => toolOf(key) === 'librarian-puppet') ? 'other' : 'forge');
    // A variable or a splat may hold any options.
    const isOpen = versions.some(isComputed) || (options.has('type') && type === undefined);
    if (hasOptions && versions.length === 0 && options.has('version') && known === 'forge')
      versions.push(options.get('version')!);

    this.#checkTitle(source, isOpen || !known);
    for (const key of quoted) {
      const message = `r10k reads no option whose name is in quotes`;
      reading.object({ ...rangeOf([key]), message, help: `write :${key.value}`, isMild: known !== undefined });
    }
    if (!isOpen && quoted.length === 0) this.#checkArguments(versionCount, hasOptions, known);

    const refs = [...options.keys()].filter((key) => [...GIT_REFS, 'rev', 'revision'].includes(key));
    const { name, owner } = splitModuleName(title!.value!);
    this.module = {
      path: reading.path,
      ...rangeOf([title!]),
      name,
      owner,
      source,
      version: this.#joined(versions),
      url: (options.get('git') ?? options.get('svn') ?? options.get('source'))?.value,
      ref: source === 'forge' ? undefined : this.#joined(refs.slice(-1).map((key) => options.get(key)!)),
      directory: joinPath(this.#installPath(), name),
      origin: isOpen ? COMPUTED : this.#originOf(source, `${owner}-${name}`, versions),
    };
  }

  /** librarian-puppet takes several constraints. */
  #joined(given: readonly Argument[]): Located | undefined {
    const known = given.filter(({ value }) => value !== undefined);
    const value = known.map((each) => each.value).join(' ');
    return known.length > 0 ? { path: this.#reading.path, ...rangeOf(known), value } : undefined;
  }

  #object(at: Argument | undefined, message: string, more?: Partial<Objection>): void {
    this.#reading.object({ ...rangeOf([at ?? this.#title]), message, ...more });
  }

  #checkTitle(source: Source, mayLackOwner: boolean): void {
    const title = this.#title.value!;
    if (is(this.#title, 'symbol') || is(this.#title, 'number'))
      this.#object(this.#title, "a module's name needs quotes");
    else if (!/^(?:\w+[-/])?\w+$/.test(title)) {
      const help = "write 'name' or 'owner-name', of letters, digits and underscores";
      const takenBy = source !== 'forge' && /^[\w/-]+$/.test(title) ? 'librarian-puppet' : undefined;
      this.#object(this.#title, `'${title}' is no name of a module`, { help, takenBy });
    } else if (source === 'forge' && !mayLackOwner && !/[-/]/.test(title))
      this.#object(this.#title, 'a module from the Forge needs its owner', { help: `write 'OWNER-${title}'` });
  }

  #checkArguments(versions: number, hasOptions: boolean, source: Source | undefined): void {
    const keys = [...this.#options.keys()];
    const takenBy = keys.map(toolOf).find(Boolean);
    if (versions > (hasOptions ? 0 : 1)) {
      const help =
        source === 'git'
          ? 'give the version as :tag'
          : hasOptions
            ? "write :type => 'forge', :version => …"
            : undefined;
      const message = hasOptions ? 'r10k takes a version or options, and not both' : 'r10k takes only one version';
      this.#object(undefined, message, { help, takenBy: takenBy ?? 'librarian-puppet' });
    } else if (!source) {
      const given = keys.length > 0 ? ` from ${keys.map((key) => `:${key}`).join(', ')}` : '';
      const help = "give :git, :svn, :local or :type, or only a version: mod 'owner-name', '1.0.0'";
      this.#object(undefined, `r10k cannot tell${given} where this module comes from`, { help, takenBy });
    }
    if (source === 'other')
      for (const key of keys.filter((each) => !ARCHIVE_OPTIONS.includes(each)))
        this.#object(this.#options.get(key), `r10k takes no :${key} for a tarball`);
    if (source !== 'git') return;
    for (const key of keys.filter((each) => !GIT_OPTIONS.includes(each)))
      this.#object(this.#options.get(key), `r10k ignores the option :${key}`, { isMild: true, takenBy: toolOf(key) });
    const refs = keys.filter((key) => GIT_REFS.includes(key));
    for (const key of refs.slice(0, -1))
      this.#object(this.#options.get(key), `r10k ignores :${key}, since :${refs.at(-1)} follows it`, { isMild: true });
  }

  #installPath(): string {
    const { path, moduleDirectory } = this.#reading;
    const written = this.#options.get('install_path');
    const value = written?.value;
    if (value === undefined || is(written, 'boolean', 'false')) return moduleDirectory;
    const folder = toAbsolute(value, parentOf(path));
    // An absolute path may be where the server has the environment.
    if (!isInside(parentOf(path), folder))
      this.#object(written, 'r10k installs nothing outside the environment', { isMild: value.startsWith('/') });
    return folder;
  }

  #originOf(source: Source, slug: string, versions: readonly Argument[]): Origin {
    if (source === 'local' || (source === 'other' && this.#options.has('path'))) return { kind: 'local' };
    if (source === 'svn') return { kind: 'unknown', why: 'pplint does not install from Subversion' };
    const values = new Map([...this.#options].map(([key, { value }]) => [key, value]));
    if ([...this.#options.values()].some(isComputed)) return COMPUTED;
    if (source === 'forge')
      return this.#forgeOrigin(
        slug,
        versions.filter((each) => !isNothing(each)),
      );
    const url = values.get('git') ?? values.get('source');
    if (url === undefined) return { kind: 'unknown', why: 'its line gives no address that pplint installs from' };
    if (source === 'other') return { kind: 'archive', url, sha256: values.get('checksum') ?? values.get('version') };
    const key = [...values.keys()].findLast((each) => GIT_REFS.includes(each)) ?? '';
    const followsControlBranch =
      is(this.#options.get(key), 'symbol', 'control_branch') || values.get('link') === 'true';
    const own = followsControlBranch ? undefined : values.get(key);
    const refs = [own, values.get('default_branch'), ...(values.get('fallback')?.split('|') ?? [])];
    return {
      kind: 'git',
      url,
      refs: refs.flatMap((ref) => ref || []),
      followsControlBranch,
      subdirectory: values.get('path'),
    };
  }

  #forgeOrigin(slug: string, versions: readonly Argument[]): Origin {
    const [first] = versions;
    if (!first || is(first, 'symbol', 'latest')) return { kind: 'latest', slug, isKept: !first };
    const written = this.#joined(versions)!.value;
    if (isForgeVersion(written) && !is(first, 'symbol')) return { kind: 'release', slug, version: written };
    const isPresent = is(first, 'symbol', 'present');
    const isConstraint = /^[\d<>=~!]/.test(written) && !is(first, 'number') && isVersionRange(fromLibrarian(written));
    if (versions.length === 1) {
      const meant = written === 'latest' ? ':latest' : /^v\d+\.\d+\.\d+$/.test(written) && `'${written.slice(1)}'`;
      const shown = is(first, 'symbol') ? `:${written}` : is(first, 'number') ? written : `'${written}'`;
      this.#object(first, `r10k takes a version such as '1.2.3' or :latest, and not ${shown}`, {
        help: meant ? `write ${meant}` : undefined,
        takenBy: isPresent ? 'g10k' : isConstraint ? 'librarian-puppet' : undefined,
      });
    }
    if (isPresent) return { kind: 'latest', slug, isKept: true };
    return isConstraint
      ? { kind: 'range', slug, range: fromLibrarian(written) }
      : { kind: 'unknown', why: `'${written}' is no version` };
  }
}

/** The call's first argument must have a value. */
export const readModule = (call: PuppetfileCall, reading: Reading): PuppetfileModule =>
  new ModuleLine(call, reading).module;

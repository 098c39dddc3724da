// One `mod` line, as r10k takes it.
import type { Range } from '@pplint/grammar';
import { isInside, joinPath, parentOf, toAbsolute } from '../paths.ts';
import { elementsOf, hashOf, type RubyCall } from '../ruby/calls.ts';
import { isGroup, isOperator, type RubyStatement } from '../ruby/outline.ts';
import type { Located, Origin, PuppetfileModule } from './model.ts';
import { splitModuleName } from './names.ts';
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

export interface Reading {
  readonly path: string;
  readonly moduleDirectory: string;
  /** Of a literal, or of a text made of literals and variables that hold one. */
  readonly valueOf: (expression: RubyStatement | undefined) => string | undefined;
  readonly object: (objection: Objection) => void;
}

type Options = ReadonlyMap<string, RubyStatement>;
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

export const rangeOf = (items: RubyStatement): Range => ({ start: items[0]!.start, end: items.at(-1)!.end });

const isLone = (expression: RubyStatement | undefined, kind: string, value?: string): boolean =>
  expression?.length === 1 && expression[0]!.kind === kind && (value === undefined || expression[0]!.value === value);

const isNothing = (expression: RubyStatement | undefined): boolean =>
  !expression?.length || isLone(expression, 'name', 'nil');

/** r10k looks options up as symbols, so one whose key is a string is none. */
function keysInQuotes(statement: RubyStatement): RubyStatement[] {
  const inside = (items: RubyStatement): RubyStatement[] =>
    elementsOf(items).flatMap((element) =>
      element.length === 1 && isGroup(element[0], '(', '{') ? inside(element[0].statements.flat()) : [element],
    );
  return inside(statement.slice(1)).filter(([key, arrow]) => key!.kind === 'string' && isOperator(arrow, '=>'));
}

/** Undefined if r10k has no kind of module for these options. */
function sourceOf(options: Options, type: string | undefined): Source | undefined {
  const local = options.get('local');
  if (options.has('git') || type === 'git') return 'git';
  if (options.has('svn') || type === 'svn') return 'svn';
  if (type === 'local' || !(isNothing(local) || isLone(local, 'name', 'false'))) return 'local';
  return type === 'forge' ? 'forge' : type === 'tarball' ? 'other' : undefined;
}

class ModuleLine {
  readonly module: PuppetfileModule;
  readonly #reading: Reading;
  readonly #title: RubyStatement;
  readonly #options: Options;

  constructor(statement: RubyStatement, call: RubyCall, reading: Reading) {
    const { path, valueOf } = reading;
    const [title, ...rest] = call.positional;
    const hash = hashOf(rest.at(-1));
    const versions = hash ? rest.slice(0, -1) : [...rest];
    const quoted = keysInQuotes(statement);
    const options = new Map((hash ?? call).options);
    for (const [key] of quoted) options.delete(key!.value);
    this.#reading = reading;
    this.#title = title!;
    this.#options = options;

    const hasOptions = hash !== undefined || call.options.size > 0;
    const type = hasOptions ? valueOf(options.get('type')) : 'forge';
    const known = sourceOf(options, type);
    const source = known ?? ([...options.keys()].some((key) => toolOf(key) === 'librarian-puppet') ? 'other' : 'forge');
    // A variable or a splat may hold any options.
    const isComputed =
      [...versions, ...(hash?.positional ?? [])].some((each) => !isNothing(each) && valueOf(each) === undefined) ||
      (options.has('type') && type === undefined);
    if (hasOptions && versions.length === 0 && options.has('version') && known === 'forge')
      versions.push(options.get('version')!);

    this.#checkTitle(source, isComputed || !known);
    for (const [key] of quoted) {
      const message = `r10k reads no option whose name is in quotes`;
      reading.object({ ...rangeOf([key!]), message, help: `write :${key!.value}`, isMild: known !== undefined });
    }
    if (!isComputed && quoted.length === 0) this.#checkArguments(rest.length - (hash ? 1 : 0), hasOptions, known);

    const refs = [...options.keys()].filter((key) => [...GIT_REFS, 'rev', 'revision'].includes(key));
    const { name, owner } = splitModuleName(valueOf(title)!);
    this.module = {
      path,
      ...rangeOf(title!),
      name,
      owner,
      source,
      version: this.#joined(versions),
      url: valueOf(options.get('git') ?? options.get('svn') ?? options.get('source')),
      ref: source === 'forge' ? undefined : this.#joined(refs.slice(-1).map((key) => options.get(key)!)),
      directory: joinPath(this.#installPath(), name),
      origin: isComputed ? COMPUTED : this.#originOf(source, `${owner}-${name}`, versions),
    };
  }

  /** librarian-puppet takes several constraints. */
  #joined(expressions: readonly RubyStatement[]): Located | undefined {
    const { path, valueOf } = this.#reading;
    const known = expressions.filter((each) => valueOf(each) !== undefined);
    return known.length > 0 ? { path, ...rangeOf(known.flat()), value: known.map(valueOf).join(' ') } : undefined;
  }

  #object(at: RubyStatement | undefined, message: string, more?: Partial<Objection>): void {
    this.#reading.object({ ...rangeOf(at?.length ? at : this.#title), message, ...more });
  }

  #checkTitle(source: Source, mayLackOwner: boolean): void {
    const title = this.#reading.valueOf(this.#title)!;
    if (!isLone(this.#title, 'string') && this.#title.length === 1 && /symbol|number/.test(this.#title[0]!.kind))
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
    const { path, valueOf, moduleDirectory } = this.#reading;
    const written = this.#options.get('install_path');
    const value = valueOf(written);
    if (value === undefined || isLone(written, 'name', 'false')) return moduleDirectory;
    const folder = toAbsolute(value, parentOf(path));
    // An absolute path may be where the server has the environment.
    if (!isInside(parentOf(path), folder))
      this.#object(written, 'r10k installs nothing outside the environment', { isMild: value.startsWith('/') });
    return folder;
  }

  #originOf(source: Source, slug: string, versions: readonly RubyStatement[]): Origin {
    if (source === 'local' || (source === 'other' && this.#options.has('path'))) return { kind: 'local' };
    if (source === 'svn') return { kind: 'unknown', why: 'pplint does not install from Subversion' };
    const values = new Map([...this.#options].map(([key, value]) => [key, this.#reading.valueOf(value)]));
    if ([...this.#options].some(([key, value]) => values.get(key) === undefined && !isNothing(value))) return COMPUTED;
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
      isLone(this.#options.get(key), 'symbol', 'control_branch') || values.get('link') === 'true';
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

  #forgeOrigin(slug: string, versions: readonly RubyStatement[]): Origin {
    const [first] = versions;
    if (!first || isLone(first, 'symbol', 'latest')) return { kind: 'latest', slug, isKept: !first };
    const written = this.#joined(versions)!.value;
    if (isForgeVersion(written) && !isLone(first, 'symbol')) return { kind: 'release', slug, version: written };
    const isPresent = isLone(first, 'symbol', 'present');
    const isConstraint =
      /^[\d<>=~!]/.test(written) && !isLone(first, 'number') && isVersionRange(fromLibrarian(written));
    if (versions.length === 1) {
      const meant = written === 'latest' ? ':latest' : /^v\d+\.\d+\.\d+$/.test(written) && `'${written.slice(1)}'`;
      const shown = isLone(first, 'symbol') ? `:${written}` : isLone(first, 'number') ? written : `'${written}'`;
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
export const readModule = (statement: RubyStatement, call: RubyCall, reading: Reading): PuppetfileModule =>
  new ModuleLine(statement, call, reading).module;

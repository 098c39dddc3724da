// Hosts that have a Hiera file under their short name, and that a regex takes. Its own catalog knows none of their values.
import { hostOf } from '../hiera/host-names.ts';
import type { Project } from '../project-interface.ts';
import { fixedStartOf } from '../ruby/partial-regex.ts';
import { matchRegex } from '../ruby/regex.ts';
import { bareCode } from '../skeleton.ts';
import { mayTakeHost, shortName } from './hosts.ts';
import { type MainManifest, namesOf, patternsOf } from './main-manifest.ts';
import type { EntryPoint, NodeBlock, Start } from './model.ts';

const ID = 'host ';

export const isSampleHost = ({ id }: EntryPoint): boolean => id.startsWith(ID);

interface NodeRegex {
  readonly block: NodeBlock;
  readonly pattern: string;
  /** What every name that it takes begins with. */
  readonly start: string;
}

/** A regex that is open at its start could fit any domain, so it must fit the host's own name. */
function takes({ pattern, start }: NodeRegex, name: string): boolean {
  if (start === '') return !!matchRegex(pattern, name);
  return `${name}.`.startsWith(start.slice(0, name.length + 1)) && mayTakeHost(pattern, { name, isFullName: false });
}

const bodyOf = ({ file, node }: NodeBlock): string => bareCode(file, node.body);

export class SampleHosts {
  readonly #project: Project;
  readonly #regexes: readonly NodeRegex[];
  readonly #named: ReadonlySet<string>;

  constructor(project: Project, { blocks, byDefault }: MainManifest) {
    this.#project = project;
    this.#named = new Set(blocks.flatMap(namesOf).map(shortName));
    this.#regexes = blocks
      .filter((block) => block !== byDefault)
      .flatMap((block) => patternsOf(block).map((pattern) => ({ block, pattern, start: fixedStartOf(pattern) })));
  }

  /** Of those with the same classes that set the same keys and switches, the first stands for all. */
  all(): EntryPoint[] {
    const project = this.#project;
    if (this.#regexes.length === 0 || project.hasEnc()) return [];
    const byKind = new Map<string, EntryPoint>();
    for (const source of project.hiera.sources()) {
      const host = source.exact ? hostOf(source) : undefined;
      if (!host || host.isFullName || this.#named.has(host.name)) continue;
      const entryPoint = { id: ID + host.name, kind: 'node', name: host.name, path: source.path } as const;
      const block = this.startOf(entryPoint)?.block;
      const kind = block && `${bodyOf(block)} ${this.#switchesIn(source.path)}`;
      if (kind !== undefined && !byKind.has(kind)) byKind.set(kind, entryPoint);
    }
    return [...byKind.values()];
  }

  /** The host as a sample of its own, whether or not it has a file. None if no regex takes it, or if regexes disagree. */
  named(name: string): EntryPoint[] {
    const entryPoint = { id: ID + name, kind: 'node', name, path: '' } as const;
    const block = this.#project.hasEnc() ? undefined : this.startOf(entryPoint)?.block;
    return block ? [{ ...entryPoint, path: block.file.path }] : [];
  }

  /** It reads no data, so that an edit to one host's file does not redo the others. Undefined if regexes disagree. */
  startOf(entryPoint: EntryPoint): Start | undefined {
    const { name: hostname } = entryPoint;
    const takers = this.#regexes.filter((regex) => takes(regex, hostname));
    if (new Set(takers.map(({ block }) => bodyOf(block))).size !== 1) return undefined;
    return { entryPoint, block: takers[0]!.block, hostname, patterns: takers.map(({ pattern }) => pattern) };
  }

  /** The keys of a data file, each with its value if that is a Boolean. */
  #switchesIn(path: string): string {
    const entries = Array.from(this.#project.hiera.entries(path) ?? [], ([key, { value }]) =>
      value.kind === 'scalar' && typeof value.value === 'boolean' ? `${key}=${value.value}` : key,
    );
    return entries.sort().join();
  }
}

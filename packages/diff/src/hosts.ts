// A change to the data of one host is for that host alone. So the host is compared under its own name, and a regex or a
// role, which could be any host, stands for the others.
import type { EntryPoint } from '@pplint/catalog';
import type { SnapshotOptions } from '@pplint/catalog/snapshots';
import { isAside } from '@pplint/graph';
import { type HostName, hostOf, mayBeNode, mayTakeHost, relativePath, type Start } from '@pplint/project';
import type { Pair } from './pairs.ts';
import { onBoth, type Side, type Sides } from './side.ts';

function hostOfFile({ base, head }: Sides, path: string): HostName | undefined {
  const [first, ...others] = [base, head].flatMap(({ project }) => project.hiera.sourcesAt(path)).map(hostOf);
  return others.every((it) => it?.name === first?.name) ? first : undefined;
}

/** A regex with a branch that asks for a domain only, and so may take any host. */
const OF_A_DOMAIN = /(?:^|\||\.[*+])\\\./;

/** `/db1\./` would take `web1.db1.example.com` too, but that is far-fetched. */
const asksForName = (pattern: string, host: HostName): boolean =>
  mayTakeHost(pattern, { ...host, isFullName: true }) ||
  (!OF_A_DOMAIN.test(pattern) && mayTakeHost(`\\A(?:${pattern})`, host));

/** The nodes that the host may be: one of its name, or else regexes that ask for that, or else any other. */
function nodesFor({ project }: Side, host: HostName): Start[] {
  const site = project.entryPoints();
  const nodes = site.all().filter(({ kind }) => kind === 'node');
  const starts = nodes.map(site.startOf).filter((start) => mayBeNode(start, host));
  const named = starts.filter(({ hostname }) => hostname);
  if (named.length > 0) return named;
  const having = (test: (pattern: string) => boolean): Start[] => starts.filter((it) => it.patterns?.some(test));
  const takers = having((pattern) => asksForName(pattern, host));
  return takers.length > 0 ? [...new Set([...takers, ...having((it) => OF_A_DOMAIN.test(it))])] : starts;
}

const unnamedFor = (side: Side, host: HostName): EntryPoint[] =>
  host.isFullName ? [] : nodesFor(side, host).flatMap(({ hostname, entryPoint }) => (hostname ? [] : entryPoint));

export class ChangedHosts {
  /** Nothing else has changed that a catalog could read. */
  readonly areAll: boolean;
  readonly #sides: Sides;
  readonly #hosts = new Map<string, HostName>();

  constructor(sides: Sides, changed: readonly string[]) {
    this.#sides = sides;
    const { root } = sides.head.project;
    const hosts = changed.flatMap((path) => (isAside(relativePath(root, path)) ? [] : [hostOfFile(sides, path)]));
    const apart = hosts.flatMap((host) =>
      host && nodesFor(sides.head, host).every((it) => sides.head.isClassified(it)) ? host : [],
    );
    for (const host of apart) this.#hosts.set(host.name, host);
    this.areAll = hosts.length > 0 && apart.length === hosts.length;
  }

  get all(): HostName[] {
    return [...this.#hosts.values()];
  }

  /** For those that have no entry point of their own. */
  pairs(): Pair[] {
    return [...this.#hosts.values()].flatMap((host) => {
      const { base, head } = onBoth(this.#sides, (side) => unnamedFor(side, host));
      return head.flatMap((entryPoint) => {
        const before = base.find(({ id }) => id === entryPoint.id) ?? base[0];
        return before ? { base: before, head: entryPoint, names: [host.name], hostname: host.name } : [];
      });
    });
  }

  /** Whether it is one of them. */
  includes({ base, head, hostname }: Pair): boolean {
    const { project } = this.#sides[head ? 'head' : 'base'];
    const start = project.entryPoints().startOf((head ?? base)!);
    const isNamed = start.hostname !== undefined;
    return hostname !== undefined || (isNamed && [...this.#hosts.values()].some((host) => mayBeNode(start, host)));
  }

  /** Undefined for a node that is evaluated as ever. */
  optionsFor({ project }: Side, entryPoint: EntryPoint, hostname: string | undefined): SnapshotOptions | undefined {
    if (hostname !== undefined)
      return { variables: new Map(['networking.hostname', 'trusted.hostname'].map((fact) => [fact, hostname])) };
    if (this.#hosts.size === 0 || (entryPoint.kind !== 'node' && entryPoint.kind !== 'role')) return undefined;
    const start = project.entryPoints().startOf(entryPoint);
    const mayBeOne = start.hostname === undefined && [...this.#hosts.values()].some((host) => mayBeNode(start, host));
    return mayBeOne ? { otherThan: new Set(this.#hosts.keys()) } : undefined;
  }
}

// The hosts that Hiera files are for.
import { groupBy } from '@pplint/base/collections';
import type { HieraSource, Project } from '@pplint/project';

/** The facts that name the node, and whether each is its full name. */
export const NAME_FACTS: ReadonlyMap<string, boolean> = new Map([
  ['trusted.certname', true],
  ['clientcert', true],
  ['networking.fqdn', true],
  ['trusted.hostname', false],
  ['networking.hostname', false],
]);

export interface HostName {
  readonly name: string;
  readonly isFullName: boolean;
}

/** The one host that a Hiera file is for. */
export function hostOf(project: Project, { bindings }: HieraSource): HostName | undefined {
  for (const { variable, value } of bindings) {
    const [first = '', ...keys] = variable.name === 'facts' ? variable.keys : [variable.name, ...variable.keys];
    const isFullName = NAME_FACTS.get([...(project.builtins().fact(first)?.modernPath ?? [first]), ...keys].join('.'));
    if (isFullName !== undefined) return { name: value, isFullName };
  }
  return undefined;
}

/** The host files of one path of the hierarchy. */
export interface HostFiles {
  readonly hostnames: ReadonlySet<string>;
  /** No node definition accounts for these, so they may be for a node whose host name is not its certname. */
  readonly strays: ReadonlySet<HieraSource>;
}

export const shortName = (name: string): string => name.split('.', 1)[0]!.toLowerCase();

const isChosenByFact = ({ bindings }: HieraSource): boolean =>
  bindings.every(({ variable }) => variable.name !== 'trusted' && variable.name !== 'clientcert');

/** For the paths that have strays. */
export function strayHostFiles(project: Project, isAccountedFor: (host: HostName) => boolean): HostFiles[] {
  const files = project.hiera.sources().flatMap((source) => {
    const host = isChosenByFact(source) ? hostOf(project, source) : undefined;
    return host ? { source, host } : [];
  });
  return [...groupBy(files, ({ source }) => source.via).values()]
    .map((own) => ({
      hostnames: new Set(own.map(({ host }) => shortName(host.name))),
      strays: new Set(own.flatMap(({ source, host }) => (isAccountedFor(host) ? [] : source))),
    }))
    .filter(({ strays }) => strays.size > 0);
}

interface NamedNode {
  readonly hostname?: string | undefined;
  readonly strayHostFiles?: (() => readonly HostFiles[]) | undefined;
}

/** A host file with the key that may be the node's under another name, since it has none under its own. */
export function strayWith({ hiera }: Project, node: NamedNode, key: string): HieraSource | undefined {
  const layers = hiera.layers(key);
  for (const { hostnames, strays } of layers.length > 0 ? (node.strayHostFiles?.() ?? []) : []) {
    const layer = hostnames.has(node.hostname!) ? undefined : layers.find(({ source }) => source && strays.has(source));
    if (layer) return layer.source;
  }
  return undefined;
}

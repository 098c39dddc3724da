// Which hosts an entry point may be, and so which of Hiera's files for hosts it may read.
import { groupBy, perObject } from '@pplint/base/collections';
import { hostOf } from '../hiera/host-names.ts';
import type { HieraSource, HostName } from '../hiera/model.ts';
import type { Project } from '../project-interface.ts';
import { fixedStartOf, mayMatchNameFrom } from '../ruby/partial-regex.ts';
import { matchRegex } from '../ruby/regex.ts';
import type { HostFiles, Start } from './model.ts';

export const shortName = (name: string): string => name.split('.', 1)[0]!.toLowerCase();

/** False only if the regex of a node definition takes no name of the host. */
export function mayTakeHost(pattern: string, { name, isFullName }: HostName): boolean {
  return matchRegex(pattern, name) !== null || (!isFullName && mayMatchNameFrom(pattern, `${name}.`));
}

const regexesOf = perObject(({ patterns = [] }: Start) =>
  patterns.map((pattern) => ({ pattern, start: fixedStartOf(pattern) })),
);

export function mayBeNode(node: Start, host: HostName): boolean {
  const { name } = host;
  if (node.hostname !== undefined) return name.split('.', 1)[0] === node.hostname;
  const mayBegin = (start: string): boolean => name.startsWith(start) || start.startsWith(`${name}.`);
  return !node.patterns || regexesOf(node).some(({ pattern, start }) => mayBegin(start) && mayTakeHost(pattern, host));
}

/** Whether the node's name may fit another regex. */
export function mayFitNode(node: Start, other: string): boolean {
  if (node.hostname !== undefined) return mayTakeHost(other, { name: node.hostname, isFullName: false });
  const mayFit = ({ pattern, start }: { readonly pattern: string; readonly start: string }): boolean =>
    mayMatchNameFrom(other, start) && mayMatchNameFrom(pattern, fixedStartOf(other));
  return !node.patterns || regexesOf(node).some(mayFit);
}

const isChosenByFact = ({ bindings }: HieraSource): boolean =>
  bindings.every(({ variable }) => variable.name !== 'trusted' && variable.name !== 'clientcert');

/** The Hiera files named after hosts that the site does not account for, by the path of their level. */
export function strayHostFiles(project: Project, isAccountedFor: (host: HostName) => boolean): HostFiles[] {
  const files = project.hiera.sources().flatMap((source) => {
    const host = isChosenByFact(source) ? hostOf(source) : undefined;
    return host ? { source, host } : [];
  });
  return [...groupBy(files, ({ source }) => source.via).values()]
    .map((own) => ({
      hostnames: new Set(own.map(({ host }) => shortName(host.name))),
      strays: new Set(own.flatMap(({ source, host }) => (isAccountedFor(host) ? [] : source))),
    }))
    .filter(({ strays }) => strays.size > 0);
}

/** A host file with the key that may be the node's under another name, since it has none under its own. */
export function strayWith({ hiera }: Project, node: Start, key: string): HieraSource | undefined {
  const layers = node.strayHostFiles && !node.facts ? hiera.layers(key) : [];
  for (const { hostnames, strays } of layers.length > 0 ? node.strayHostFiles!() : []) {
    const layer = hostnames.has(node.hostname!) ? undefined : layers.find(({ source }) => source && strays.has(source));
    if (layer) return layer.source;
  }
  return undefined;
}

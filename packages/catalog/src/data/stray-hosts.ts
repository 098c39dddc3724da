import { groupBy } from '@pplint/grammar/common';
import type { HieraSource, Project } from '@pplint/project';
import { type Host, hostOf } from '../entry-points.ts';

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
export function strayHostFiles(project: Project, isAccountedFor: (host: Host) => boolean): HostFiles[] {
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

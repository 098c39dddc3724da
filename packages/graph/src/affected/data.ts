import type { EntryPoint } from '@pplint/catalog';
import {
  baseName,
  type HieraSource,
  hostOf,
  mayTakeHost,
  type Module,
  type Project,
  relativePath,
  roleOfDataFile,
} from '@pplint/project';
import { certainly, type Footprint, perhaps, strongest, type Test } from './footprint.ts';

const HOST_FOLDER = /(?:^|\/)(?:hosts?|nodes?|fqdn|certname)\/[^/]+$/;

/** `node` is a name, `default`, or regexes as `/a/, /b/`. */
export function mayBeHost(node: string, host: string): boolean {
  if (node.startsWith('/'))
    return node
      .slice(1, -1)
      .split('/, /')
      .some((pattern) => mayTakeHost(pattern, { name: host, isFullName: host.includes('.') }));
  return node === host || node.startsWith(`${host}.`) || host.startsWith(`${node}.`);
}

export const namesOf = ({ name, alike = [] }: EntryPoint): string[] => [name, ...alike];

const stemOf = (path: string): string => path.replace(/\.\w+$/, '');

/** The one host that a data file is for, by the hierarchy or else by the name of its folder. */
export function hostOfFile(project: Project, path: string): string | undefined {
  const sources = project.hiera.sourcesAt(path);
  if (sources.length === 0)
    return HOST_FOLDER.test(relativePath(project.root, path)) ? stemOf(baseName(path)) : undefined;
  const hosts = sources.map((source) => hostOf(source)?.name);
  return hosts.includes(undefined) ? undefined : hosts[0];
}

/** A module's data answers only the keys in its own namespace. */
const asks = ({ keys }: Footprint, module: Module): boolean =>
  [...keys].some((key) => key.startsWith(`${module.name}::`));

export function moduleConfigTest(module: Module): Test {
  return (footprint) => (asks(footprint, module) ? certainly(`looks up keys of ${module.name}`) : undefined);
}

export function dataTest(project: Project, path: string, notes: Set<string>): Test {
  const keys = [...(project.hiera.entries(path)?.keys() ?? [])];
  const keyOf = (footprint: Footprint): string | undefined => keys.find((key) => footprint.keys.has(key));
  const sources = project.hiera.sourcesAt(path);
  const through = (source: HieraSource, footprint: Footprint): ReturnType<Test> => {
    const { module } = source.level;
    const searched = module && !asks(footprint, module) ? undefined : footprint.catalog.searches(source);
    if (!searched) return undefined;
    if (!searched.certain) return perhaps(`searches it if ${searched.condition ?? `${source.via.text} names it`}`);
    const key = keyOf(footprint);
    if (key !== undefined) return certainly(`looks up ${key}`);
    if (hostOf(source)) return certainly("it is the node's own data");
    return perhaps('searches it, though for none of the keys that it has now');
  };
  if (sources.length > 0) return (footprint) => strongest(sources.map((source) => through(source, footprint)));

  const host = hostOfFile(project, path);
  const role = roleOfDataFile(project, path);
  const unplaced = 'no hiera.yaml here says who reads some of the data';
  if (host !== undefined || role !== undefined) {
    notes.add(`${unplaced}, so a file that is named for a host or a role is taken to be for that alone`);
    if (role === undefined) return () => perhaps(`the file is named for ${host}`);
    return ({ declared }) => (declared.has(role) ? perhaps(`the file is named for ${role}`) : undefined);
  }
  if (keys.length === 0) return () => perhaps('it has no keys to go by, and no hiera.yaml says who reads it');
  notes.add(`${unplaced}, so it is judged by its keys; a key that the change removed is not seen`);
  return (footprint) => {
    const key = keyOf(footprint);
    if (key !== undefined) return perhaps(`looks up ${key}`);
    return footprint.unfinished === undefined ? undefined : perhaps(footprint.unfinished);
  };
}

// The changed files that no catalog accounts for.
import { isAside } from '@pplint/graph';
import { isInside, joinPath, type Project, relativePath, skeletonOf } from '@pplint/project';
import type { Unplaced } from './model.ts';
import { onBoth, type Sides } from './side.ts';

/** What the comparison of all nodes came to know. */
export interface Seen {
  /** The changed files that some snapshot read. */
  readonly used: ReadonlySet<string>;
  /** The modules that some node uses, and that are not installed. */
  readonly absent: ReadonlySet<string>;
  /** Some node may have classes that are not seen. */
  readonly hasUnseenClasses: boolean;
}

const RUNS_ON_AGENTS = /^(?:facts\.d|lib\/(?:facter|augeas|puppet\/(?:type|provider|feature)))\//;
const VIA_ABSENT = 'a module that is not installed may use it';

function hasSameCode(projects: Sides<Project>, path: string): boolean {
  const { base, head } = onBoth(projects, (project) => project.source(path));
  return !!base && !!head && !base.recovered && !head.recovered && skeletonOf(base).text === skeletonOf(head).text;
}

function changedKeys(projects: Sides<Project>, path: string): string[] {
  const { base, head } = onBoth(projects, ({ hiera, text }) => {
    const entries = [...(hiera.entries(path)?.values() ?? [])];
    return new Map(entries.map(({ name, value }) => [name, text(path)!.text.slice(value.start, value.end)]));
  });
  return [...new Set([...base.keys(), ...head.keys()])].filter((key) => base.get(key) !== head.get(key));
}

/** Of these modules, those that are not installed, and that no node is seen to use. */
function unusedAbsent({ base, head }: Sides<Project>, names: readonly string[], seen: Seen): string[] {
  const absent = new Set([...base.absentModules(), ...head.absentModules()].map(({ name }) => name));
  return [...new Set(names)].filter((name) => absent.has(name) && !seen.absent.has(name));
}

function changedPins(projects: Sides<Project>, path: string): string[] {
  const { base, head } = onBoth(projects, (project) => {
    const modules = project.puppetfile(path)?.modules ?? [];
    return new Map(modules.map(({ name, origin, directory }) => [name, JSON.stringify([origin, directory])]));
  });
  return [...new Set([...base.keys(), ...head.keys()])].filter((name) => base.get(name) !== head.get(name));
}

function whyUnplaced(projects: Sides<Project>, path: string, seen: Seen): Omit<Unplaced, 'path'> | undefined {
  const project = projects.head.inputs.kind(path) ? projects.head : projects.base;
  const module = project.moduleOf(path);
  const place = relativePath(module?.directory ?? project.root, path);
  const may = (reason: string): Omit<Unplaced, 'path'> => ({ reason, mayMatter: true });
  const kind = project.fileKind(path);
  if (RUNS_ON_AGENTS.test(place)) return may('it runs on the nodes, where it may change facts or what a resource does');

  if (kind === 'puppetfile' && !module) {
    const unused = unusedAbsent(projects, changedPins(projects, path), seen);
    if (unused.length > 0)
      return may(`no node is seen to use ${unused.join(', ')}, but what is not installed is not seen`);
    return project.puppetfile(path)?.complete === false ? may('it has Ruby that pplint does not run') : undefined;
  }
  if (kind === 'hieraData' && project.hiera.sourcesAt(path).length > 0) {
    if (!project.hiera.entries(path)) return may('it cannot be read');
    const modules = changedKeys(projects, path).map((key) => key.split('::', 1)[0]!);
    return unusedAbsent(projects, modules, seen).length > 0 ? may(VIA_ABSENT) : undefined;
  }
  if (kind === 'manifest' && hasSameCode(projects, path)) return undefined;
  const givesLayout = kind === 'environmentConf' || kind === 'hieraConfig' || kind === 'metadata';
  if (seen.used.has(path) || givesLayout || isAside(place)) return undefined;
  if (!module && !isInside(project.root, path))
    return isAside(place.replace(/^(?:\.\.\/)+/, '')) ? undefined : may('it lies outside the environment');
  if (kind === 'hieraData') return may('no hiera.yaml here says who reads it');
  if (kind === 'manifest' && (module || isInside(joinPath(project.root, 'manifests'), path)))
    return seen.hasUnseenClasses
      ? may('no node is seen to use it, but some may have classes that are not seen')
      : { reason: 'none of the nodes that were compared uses it', mayMatter: false };
  return module && /^(?:files|templates)\//.test(place)
    ? may('no node is seen to use it, but its name may come from data or code that is not here')
    : may('a node may get it by its path on the server, from a mount of the file server, or through a script');
}

export function unplacedAmong(projects: Sides<Project>, changed: Iterable<string>, seen: Seen): Unplaced[] {
  return [...changed].sort().flatMap((path) => {
    const why = whyUnplaced(projects, path, seen);
    return why ? { path, ...why } : [];
  });
}

// A repository may hold more Hiera configurations than the environment's: for tests, or a copy of the server's global one.
import { checkoutOf } from '../layout/checkout.ts';
import type { Module } from '../model.ts';
import { isInside, joinPath, parentOf, relativePath, upwardFrom } from '../paths.ts';
import type { Project } from '../project-interface.ts';
import { defineProjectQuery } from '../queries/project-query.ts';
import type { Site } from '../site.ts';

const CONFIG_NAME = /^(?:[\w.-]+[._-])?hiera(?:[._-][\w.-]+)?\.ya?ml$/;
/** These hold other people's code, or copies of this repository's. */
const FOREIGN = /^(?:\.git|\.onceover|\.bundle|\.vagrant|node_modules|vendor|modules|environments)$/;
const DEPTH_IN_ROOT = 3;
const DEPTH_IN_FILES = 1;
/** A module that may set up the server, and the paths in it where the server's file would be. */
const SETS_UP_SERVER = /puppet|hiera|profile|master|server|site/;
const FOR_SERVER = /puppet|hiera|master|server|^profiles?$/;
const COPY = /(?:^|\/)[^/]*hiera[^/]*(?:\/[^/]+)?\.ya?ml(?:\.erb|\.epp)?$/;
const DEPTH_IN_SERVER_MODULE = 4;

const ownModules = (site: Site): Module[] =>
  site.modules
    .all()
    .filter((module) => isInside(site.root.directory, module.directory) && !site.declarations.isThirdParty(module));

/** Files that are named like one, near the root or among the `files` of the team's modules. */
function otherConfigPaths(site: Site, dataDirectories: readonly string[]): string[] {
  const { inputs, gitIgnore } = site.files;
  const root = site.root.directory;
  const skipped = new Set([...site.layout().modulepath, ...dataDirectories]);
  const search = (directory: string, depth: number): string[] =>
    inputs.list(directory).flatMap(({ name, kind, isLink }) => {
      const path = joinPath(directory, name);
      if (kind === 'file') return CONFIG_NAME.test(name) ? path : [];
      const isSkipped = depth === 0 || isLink || skipped.has(path) || FOREIGN.test(name);
      return isSkipped || gitIgnore.ignoresBelow(root, path, 'directory') ? [] : search(path, depth - 1);
    });
  return [
    ...search(root, DEPTH_IN_ROOT),
    ...ownModules(site).flatMap(({ directory }) => search(joinPath(directory, 'files'), DEPTH_IN_FILES)),
  ];
}

/** Further places for the server's file, where the environment has none: templates, folders of copies, and above the root. */
function serverConfigPaths(site: Site): string[] {
  const { inputs } = site.files;
  const root = site.root.directory;
  const search = (home: string, directory: string, depth: number): string[] =>
    inputs.list(directory).flatMap(({ name, kind }) => {
      const path = joinPath(directory, name);
      if (kind === 'file') return COPY.test(relativePath(home, path)) ? path : [];
      return depth > 0 && FOR_SERVER.test(name) ? search(home, path, depth - 1) : [];
    });
  const top = checkoutOf(inputs, root);
  const above = root === top ? [] : [...upwardFrom(parentOf(root))].filter((directory) => isInside(top, directory));
  const inModules = ownModules(site)
    .filter(({ name }) => SETS_UP_SERVER.test(name))
    .flatMap(({ directory }) => ['files', 'templates'].map((name) => joinPath(directory, name)));
  return [
    ...above.flatMap((directory) => search(directory, directory, 1)),
    ...inModules.flatMap((directory) => search(directory, directory, DEPTH_IN_SERVER_MODULE)),
  ];
}

/** Gives the paths of the copies. No data folders are given where the environment has no hiera.yaml, and more places count. */
export type CopySearch = (dataDirectories?: readonly string[]) => string[];

const sites = new WeakMap<Project, Site>();

const copies = defineProjectQuery('copies of hiera.yaml', (project, key) => {
  const site = sites.get(project)!;
  const skipped = JSON.parse(key) as string[] | null;
  return JSON.stringify([...otherConfigPaths(site, skipped ?? []), ...(skipped ? [] : serverConfigPaths(site))]);
});

/** The search lists hundreds of folders. As a query, a new file in one of them does not redo every lookup. */
export function copySearchOf(project: Project, site: Site): CopySearch {
  sites.set(project, site);
  return (dataDirectories) => JSON.parse(copies(project, JSON.stringify(dataDirectories ?? null))) as string[];
}

// Roles and profiles by their names. The roles that a site really has are in `entry-points/site-roles.ts`.
import { normalName } from '@pplint/grammar/names';
import type { Defined, Module, NamedDefinition } from './model.ts';
import { joinPath, relativePath } from './paths.ts';
import type { Project } from './project-interface.ts';

export type CodeLayer = 'role' | 'profile' | 'component';

export interface LayerModules {
  readonly roles: readonly string[];
  readonly profiles: readonly string[];
}

/** The names of the modules that hold roles and profiles, the more usual first. Every other module is a component. */
export const layerModules: LayerModules = Object.freeze({
  roles: Object.freeze(['role', 'roles']),
  profiles: Object.freeze(['profile', 'profiles']),
});

/** Of a module or of a name in one, in any case and with or without a leading `::`. */
export function layerOf(name: string, { roles, profiles }: LayerModules = layerModules): CodeLayer {
  const module = normalName(name).split('::', 1)[0]!;
  return roles.includes(module) ? 'role' : profiles.includes(module) ? 'profile' : 'component';
}

/** Whether it was written for this site. A module with a `metadata.json` may be a copy of a published one. */
export function isSiteModule(project: Project, { name, directory }: Module): boolean {
  if (project.isThirdParty(directory)) return false;
  return layerOf(name) !== 'component' || !project.inputs.kind(joinPath(directory, 'metadata.json'));
}

/** The beginnings of the names of the site's profiles, such as `profile::`, or `acme::profiles::` where one module has it all. */
export function profileNamespaces(project: Project, { roles, profiles }: LayerModules = layerModules): string[] {
  const named = profiles.filter((name) => project.module(name) ?? project.moduleStatuses().has(name));
  if (named.length > 0) return named.map((name) => `${name}::`);
  return project.modules().flatMap((module) => {
    const has = (folder: string): boolean =>
      project.inputs.kind(joinPath(module.directory, `manifests/${folder}`)) === 'directory';
    const folders = profiles.filter(has);
    const isSites = folders.length > 0 && (isSiteModule(project, module) || roles.some(has));
    return isSites ? folders.map((folder) => `${module.name}::${folder}::`) : [];
  });
}

/** As `layerOf`, and it also knows the roles and profiles that share a module, or that only the main manifest names so. */
export function layerIn(project: Project, name: string, modules: LayerModules = layerModules): CodeLayer {
  const byModule = layerOf(name, modules);
  if (byModule !== 'component') return byModule;
  const normal = normalName(name);
  if (profileNamespaces(project, modules).some((namespace) => normal.startsWith(namespace))) return 'profile';
  return project.entryPoints().isRole(normal) ? 'role' : 'component';
}

/** Such as `role::` or `acme::roles::`. */
export const isRoleNamespace = (prefix: string): boolean => /^(?:\w+::)*(?:\w+_)?roles?::$/.test(prefix);

/** Of a fact or a variable, such as `server_role` or `trusted.extensions.pp_role`. */
export const soundsLikeRole = (variable: string): boolean =>
  /(?:role|(?:node|server|host|machine)_?(?:type|class)|hostgroup)(?:_?name)?$/i.test(variable);

/** Whether a node can be given it by name. A role that needs arguments is a part of other roles. */
export function isWholeRole({ name, node }: Defined<NamedDefinition>): boolean {
  if (node.type !== 'ClassDefinition' || !name.includes('::')) return false;
  return !node.parameters?.items.some(({ defaultValue }) => !defaultValue);
}

/** The role whose name ends the path, as `role/common/db/main.yaml` is for `role::db::main`. */
export function roleOfDataFile(project: Project, path: string): string | undefined {
  const parts = relativePath(project.root, path)
    .replace(/\.\w+$/, '')
    .split('/');
  const folder = parts.findIndex((part) => layerModules.roles.includes(part));
  const below = folder === -1 ? [] : parts.slice(folder + 1);
  return below
    .flatMap((_, index) => layerModules.roles.map((module) => [module, ...below.slice(index)].join('::')))
    .find((name) => project.findClass(name).status === 'found');
}

/** The full name for a new role or profile, in the module that the project has for them. */
export function nameInLayer(project: Project, layer: 'role' | 'profile', name: string): string {
  const modules = layerModules[`${layer}s`];
  if (modules.some((module) => name.startsWith(`${module}::`))) return name;
  return `${modules.find((module) => project.module(module)) ?? modules[0]}::${name}`;
}

/** The profile that every role includes by custom, if the project has it. */
export function baseProfileOf(project: Project): string | undefined {
  const names = layerModules.profiles.map((module) => `${module}::base`);
  return names.find((name) => project.findClass(name).status === 'found');
}

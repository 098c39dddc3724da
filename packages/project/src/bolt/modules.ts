// The modules that Bolt sees, which are more than Puppet's.
import type { Module, Resolution } from '../model.ts';
import { joinPath } from '../paths.ts';
import type { Site } from '../site.ts';
import { fieldOf, stringOf } from '../yaml/nodes.ts';

export const PROJECT_FILE = 'bolt-project.yaml';

/** Bolt loads a project that has a name as a module, also where Puppet takes the folder for an environment. */
export function projectModule({ files, root }: Site): Module | undefined {
  const name = stringOf(fieldOf(files.data(joinPath(root.directory, PROJECT_FILE))?.root, 'name'));
  return name === undefined ? undefined : { name, directory: root.directory };
}

export function boltModule(site: Site, name: string): Module | undefined {
  const project = projectModule(site);
  return project?.name === name ? project : site.modules.named(name);
}

/** Bolt and Puppet Enterprise bring modules of their own, so even a whole site does not show them all. */
export const withoutBoltModule = (name: string): Resolution<never> => ({
  status: 'unknown',
  reason: `the module ${name} is not installed`,
  absentModule: name,
});

import type { Module, TextContext } from '@pplint/linter/api';

/** The module whose data or `hiera.yaml` the file is; undefined for the environment's. */
export function layerOf({ file, kind, project, module }: TextContext): Module | undefined {
  const owner = module();
  if (!owner || !project.hiera.config(owner) || project.hiera.config()?.path === file.path) return undefined;
  const isOwners =
    kind === 'hieraConfig' || !project.hiera.directories().some((each) => file.path.startsWith(`${each}/`));
  return isOwners ? owner : undefined;
}

export const EXAMPLE_CONFIG = `version: 5
hierarchy:
  - name: Common
    path: common.yaml
`;

import { type DataNode, fieldOf, type TextContext } from '@pplint/linter/api';

/** The content of a module's `metadata.json`. Puppet does not read a control repo's own, and Chef's cookbooks have such a file too. */
export function moduleMetadata({
  file,
  project,
  module,
}: TextContext): { readonly root: DataNode | undefined } | undefined {
  const { root, readable } = project.data(file.path) ?? {};
  const isChefs = fieldOf(root, 'recipes') ?? fieldOf(root, 'platforms');
  return readable && module() && !isChefs ? { root } : undefined;
}

/** Without one of these, Puppet does not load the module. */
export const REQUIRED_BY_PUPPET = ['source', 'author', 'version', 'license', 'dependencies'];

export const isNull = (node: DataNode): boolean => node.kind === 'scalar' && node.value === null;

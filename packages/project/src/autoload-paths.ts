// Where in a module Puppet looks for each kind of code.

export const AUTOLOAD_FOLDERS = {
  class: 'manifests',
  resourceType: 'manifests',
  function: 'functions',
  dataType: 'types',
  plan: 'plans',
} as const;

export type CodeKind = keyof typeof AUTOLOAD_FOLDERS;

export const CODE_FOLDERS: readonly string[] = [...new Set(Object.values(AUTOLOAD_FOLDERS))];

export const isCodeKind = (kind: string): kind is CodeKind => Object.hasOwn(AUTOLOAD_FOLDERS, kind);

/** The file in which Puppet looks first, from its module's directory: `manifests/b/c.pp` for the class `a::b::c`. */
export function autoloadFile(kind: CodeKind, name: string): string {
  return `${AUTOLOAD_FOLDERS[kind]}/${name.split('::').slice(1).join('/') || 'init'}.pp`;
}

/** The name for which Puppet looks in that file of the module. */
export function autoloadedName(moduleName: string, file: string): string | undefined {
  const [folder = '', ...segments] = file.slice(0, -'.pp'.length).split('/');
  if (!file.endsWith('.pp') || !CODE_FOLDERS.includes(folder) || segments.length === 0) return undefined;
  const isInit = segments.join() === 'init' && (folder === AUTOLOAD_FOLDERS.class || folder === AUTOLOAD_FOLDERS.plan);
  return isInit ? moduleName : [moduleName, ...segments].join('::');
}

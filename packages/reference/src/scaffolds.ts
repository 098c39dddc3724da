import { parse } from '@pplint/grammar';
import { withoutLeadingColons } from '@pplint/grammar/names';
import { baseName, baseProfileOf, isInside, joinPath, nameInLayer, type Project } from '@pplint/project';

export const SCAFFOLD_KINDS = ['module', 'class', 'define', 'role', 'profile'] as const;
export type ScaffoldKind = (typeof SCAFFOLD_KINDS)[number];

/** The files to write, by path, or why there are none. */
export type Scaffold = { readonly files: ReadonlyMap<string, string> } | { readonly refusal: string };

const NAME = /^[a-z][a-z0-9_]*(?:::[a-z][a-z0-9_]*)*$/;
const RESERVED = new Set(['main', 'settings']);
const SITE_DIRECTORY = /^(?:site|site[-_]modules|dist)$/;

function whyInvalid(name: string): string | undefined {
  if (!NAME.test(name)) return "each part must start with a lower-case letter, and hold only those, digits and '_'";
  if (name.split('::').slice(1).join() === 'init') return "init.pp belongs to the module's main class";
  const isReserved = RESERVED.has(name) || parse(`class ${name} {}`).errors.length > 0;
  return isReserved ? 'Puppet reserves it' : undefined;
}

/** Where the team keeps its own modules, and not where r10k installs and purges others. */
function homeOfNewModules(project: Project, cwd: string): string | undefined {
  if (project.kind === 'loose') return cwd;
  if (project.kind === 'module') return undefined;
  const installed = project.puppetfile()?.moduleDirectory;
  const own = project.modulepath().filter((directory) => isInside(project.root, directory) && directory !== installed);
  const existing = own.filter((directory) => project.inputs.kind(directory));
  const choices = existing.length > 0 ? existing : own;
  return choices.find((directory) => SITE_DIRECTORY.test(baseName(directory))) ?? choices[0];
}

function manifest(project: Project, kind: ScaffoldKind, name: string): string {
  const subject = name
    .split('::')
    .slice(name.includes('::') ? 1 : 0)
    .join(' ')
    .replaceAll('_', ' ');
  if (kind === 'define') {
    return `# @summary Manages one ${subject}.\n#\n# @example\n#   ${name} { 'example': }\ndefine ${name} {\n}\n`;
  }
  const base = kind === 'role' ? baseProfileOf(project) : undefined;
  const summary = kind === 'role' ? `Everything that a ${subject} node runs.` : `Manages ${subject}.`;
  const body = base ? `  include ${base}\n` : '';
  return `# @summary ${summary}\n#\n# @example\n#   include ${name}\nclass ${name} {\n${body}}\n`;
}

function metadata(owner: string, name: string): string {
  const fields = {
    name: `${owner}-${name}`,
    version: '0.1.0',
    author: owner,
    summary: `Manages ${name}.`,
    license: 'proprietary',
    source: '',
    dependencies: [],
    requirements: [{ name: 'puppet', version_requirement: '>= 7.0.0 < 9.0.0' }],
  };
  return `${JSON.stringify(fields, undefined, 2)}\n`;
}

/** A role's or profile's module may be left out, and so may the one that the user is working in. */
function fullName(project: Project, kind: ScaffoldKind, written: string, cwd: string): string {
  if (kind === 'role' || kind === 'profile') return nameInLayer(project, kind, written);
  const [first] = written.split('::');
  const here = kind === 'module' || project.module(first!) ? undefined : project.moduleOf(joinPath(cwd, 'manifests'));
  return here ? `${here.name}::${written}` : written;
}

/** Plans the files of something new. It writes nothing. */
export function scaffold(project: Project, kind: ScaffoldKind, written: string, cwd: string): Scaffold {
  const [, owner, bare = ''] = (kind === 'module' && /^([a-zA-Z0-9]+)[-/](.*)$/.exec(written)) || [
    written,
    undefined,
    written,
  ];
  const name = fullName(project, kind, withoutLeadingColons(bare), cwd);
  const [moduleName = '', ...rest] = name.split('::');
  const fault = kind === 'module' && rest.length > 0 ? "a module's name has no '::'" : whyInvalid(name);
  if (fault) return { refusal: `'${written}' cannot be the name of a ${kind}: ${fault}` };

  const module = project.module(moduleName);
  if (module && kind === 'module') return { refusal: `the module '${name}' exists` };
  if (
    (module && project.isThirdParty(module.directory)) ||
    project.absentModules().some((it) => it.name === moduleName)
  ) {
    return { refusal: `'${moduleName}' is a third-party module, and installing it would replace the new file` };
  }
  if (!module && (kind === 'class' || kind === 'define')) {
    return { refusal: `there is no module '${moduleName}'; make it with 'pplint new module ${moduleName}'` };
  }
  if (project.findClass(name).status === 'found' || project.findDefine(name).status === 'found') {
    return { refusal: `'${name}' is already defined` };
  }
  const home = module ? undefined : homeOfNewModules(project, cwd);
  const directory = module?.directory ?? (home && joinPath(home, moduleName));
  if (directory === undefined) {
    const remedy = project.kind === 'module' ? 'run this outside the module' : "add 'site-modules' to the modulepath";
    return { refusal: `there is no place here for a new module '${moduleName}': ${remedy}` };
  }

  const files = new Map([
    [joinPath(directory, `manifests/${rest.join('/') || 'init'}.pp`), manifest(project, kind, name)],
  ]);
  if (owner) files.set(joinPath(directory, 'metadata.json'), metadata(owner, name));
  return { files };
}

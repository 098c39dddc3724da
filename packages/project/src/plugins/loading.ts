// When Puppet loads a Ruby file of a module.
import type { Resolution } from '../model.ts';
import { baseName, joinPath, parentOf, relativePath, toAbsolute } from '../paths.ts';
import type { Project } from '../project-interface.ts';
import { firstArgumentOf, isCallOf, literalOf } from '../ruby/literals.ts';
import { parseRuby } from '../ruby/prism.ts';
import { type RubyNode, rubyNodesIn } from '../ruby/tree.ts';
import type { Plugin, PluginUse } from './model.ts';

/** The `lib` of the module or the environment, if the path is Ruby in that. */
export function libOf(project: Project, path: string): string | undefined {
  if (!path.endsWith('.rb') || !path.includes('/lib/')) return undefined;
  const home = project.moduleOf(path)?.directory ?? (project.kind === 'loose' ? undefined : project.root);
  const lib = home && joinPath(home, 'lib');
  return lib && path.startsWith(`${lib}/`) ? lib : undefined;
}

/** By its place alone. A file that another of its name hides is never loaded. */
function directUseOf(project: Project, lib: string, path: string): PluginUse | undefined {
  const place = relativePath(lib, path).slice(0, -'.rb'.length);
  if (/^facter\/[^/]+$/.test(place)) return { kind: 'fact', name: baseName(place) };
  const [, folder, rest = ''] = /^puppet\/((?:parser\/)?functions|datatypes|type|provider)\/(.+)$/.exec(place) ?? [];
  const name = rest.replaceAll('/', '::');
  const pathOf = (found: Resolution<Plugin>): string | undefined =>
    found.status === 'found' ? found.value.location?.path : undefined;
  if (folder === 'provider') {
    // A type that Puppet ships may have looked for its providers before the environment was known.
    const [type = '', ...below] = rest.split('/');
    return below.length === 1 && pathOf(project.findResourceType(type))
      ? { kind: 'resourceType', name: type }
      : undefined;
  }
  if (folder === 'type')
    return pathOf(project.findResourceType(name)) === path ? { kind: 'resourceType', name } : undefined;
  if (folder === 'datatypes')
    return pathOf(project.findRubyDataType(name)) === path ? { kind: 'dataType', name } : undefined;
  return folder && pathOf(project.findRubyFunction(name)) === path ? { kind: 'function', name } : undefined;
}

/** Whether a statement of the file `from` requires the file `wanted`. */
function requires(statement: RubyNode, from: string, lib: string, wanted: string): boolean {
  if (!isCallOf(statement, /^require(?:_relative)?$/)) return false;
  const argument = firstArgumentOf(statement);
  const withEnding = (name: string): string => name.replace(/(?:\.rb)?$/, '.rb');
  const written = literalOf(argument);
  if (written !== undefined)
    return toAbsolute(withEnding(written), statement.name === 'require' ? lib : parentOf(from)) === wanted;
  // As in `File.join(__dir__, '..', 'helper')`.
  const texts = (argument ? rubyNodesIn(argument) : []).flatMap((node) =>
    node.type === 'String' ? node.unescaped.value.split('/') : [],
  );
  const names = texts.filter((text) => !/^\.{0,2}$/.test(text));
  return names.length > 0 && wanted.endsWith(`/${withEnding(names.join('/'))}`);
}

/** What makes Puppet load the file: by its place, or through the files of its module that always require it. */
export function usesThatLoad(project: Project, path: string): PluginUse[] {
  const lib = libOf(project, path);
  if (!lib) return [];
  const others = project.filesBelow(lib).filter((each) => each.endsWith('.rb'));
  const loading = new Set([path]);
  for (const wanted of loading) {
    const word = baseName(wanted).slice(0, -'.rb'.length);
    for (const other of others) {
      const text = project.text(other)?.text ?? '';
      const statements =
        !loading.has(other) &&
        text.includes('require') &&
        text.includes(word) &&
        parseRuby(text)?.program.statements.body;
      if (statements && statements.some((statement) => requires(statement, other, lib, wanted))) loading.add(other);
    }
  }
  return [...loading].flatMap((each) => directUseOf(project, lib, each) ?? []);
}

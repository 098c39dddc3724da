import { Analysis } from '@pplint/analysis';
import { perObject } from '@pplint/base/collections';
import { normalName } from '@pplint/grammar/names';
import { type Defined, isLoadable, type NamedDefinition, type Project, type Resolution } from '@pplint/project';
import type { Code } from './code.ts';

const viewsOf = perObject<Project, Map<string, Code>>(() => new Map());

/** The project as `puppet apply FILE` sees it: the file's own definitions come first. */
function appliedTo(project: Project, path: string): Project {
  const ownFirst =
    <Node extends NamedDefinition>(type: Node['type'], find: (name: string) => Resolution<Defined<Node>>) =>
    (name: string): Resolution<Defined<Node>> => {
      const wanted = normalName(name);
      const own = project.definitionsIn(path).find((one) => one.name === wanted && one.node.type === type);
      return own ? { status: 'found', value: own as Defined<Node> } : find(name);
    };
  return {
    ...project,
    mainManifests: () => [...project.mainManifests(), path],
    findClass: ownFirst('ClassDefinition', project.findClass),
    findDefine: ownFirst('DefineDefinition', project.findDefine),
    findFunction: ownFirst('FunctionDefinition', project.findFunction),
    findTypeAlias: ownFirst('TypeAlias', project.findTypeAlias),
  };
}

/** Puppet never loads an example or a lone file by name, yet what one defines must be found from within it. */
export function codeSeenFrom(code: Code, path: string): Code {
  const { project } = code;
  const isLoose = project.fileKind(path) === 'manifest' && !isLoadable(project, path);
  if (!isLoose || project.definitionsIn(path).length === 0) return code;
  const known = viewsOf(project);
  if (!known.has(path)) {
    const applied = appliedTo(project, path);
    known.set(path, { project: applied, analysis: new Analysis(applied) });
  }
  return known.get(path)!;
}

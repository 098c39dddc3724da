import type { Analysis, Reference } from '@pplint/analysis';
import { baseName, isInside, joinPath, type Module, type Project, relativePath } from '@pplint/project';
import type { Doubts } from './doubts.ts';
import { certainly, perhaps, strongest, type Test } from './footprint.ts';
import { erbAndRuby, holding, mentionTest, nameOf, valueTest } from './mentions.ts';

/** A node definition can take a node from another, so even a file that holds nothing else may touch every node. */
export function mainManifestTest(project: Project, path: string): Test {
  const statements = project.source(path)?.tree.statements ?? [];
  const isOnlyNodes = statements.length > 0 && statements.every(({ type }) => type === 'NodeDefinition');
  return ({ catalog }) => {
    if (!isOnlyNodes) return certainly('runs the main manifest');
    if (catalog.entryPoint.path === path) return certainly('is defined there');
    return perhaps('a node definition there may take it, or have had it');
  };
}

export function manifestTest(project: Project, doubts: Doubts, path: string): Test {
  const names = doubts.namesIn(path);
  const uses = `uses ${nameOf(project, path)}`;
  const isFunction = /\/functions\//.test(path);
  const isAlias = names.some((name) => project.findTypeAlias(name).status === 'found') || /\/types\//.test(path);
  const inRuby = isFunction && names[0] ? mentionTest(project, names[0], erbAndRuby) : undefined;
  const inData = names.map((name) => valueTest(project, name, undefined));
  const isEmpty = project.definitionsIn(path).length === 0;
  return (footprint) =>
    strongest(names.map((name) => footprint.has(name))) ??
    footprint.runs(path, uses) ??
    ((isAlias || isFunction) && footprint.read.has(path) ? certainly(uses) : undefined) ??
    inRuby?.(footprint) ??
    // Puppet looks for `a::b` in the file of `a` too.
    (isEmpty && footprint.read.has(path) ? perhaps('looks there for a name that it uses') : undefined) ??
    (footprint.gaps.some(({ kind }) => kind === 'absent')
      ? strongest(inData.map((test) => test(footprint)))
      : undefined) ??
    doubts.about(path, footprint);
}

/** A template, or a file that a module serves. */
export function assetTest(analysis: Analysis, doubts: Doubts, module: Module, path: string): Test {
  const { project } = analysis;
  const [folder, ...rest] = relativePath(module.directory, path).split('/');
  const kind = folder === 'templates' ? 'template' : 'file';
  const name = [module.name, ...rest].join('/');
  const fits = ({ name: start, node }: Reference, user: string): boolean => {
    const last = node.type === 'InterpolatedString' ? node.parts.at(-1) : undefined;
    const isOfModule = start === '' ? project.moduleOf(user) === module : name.startsWith(start);
    return isOfModule && (last?.type !== 'Text' || name.endsWith(last.value) || name.includes(`${last.value}/`));
  };
  const referencesIn = (user: string): readonly Reference[] => {
    const file = /\.e?pp$/.test(user) ? project.source(user) : undefined;
    return (file ? analysis.references(file) : []).filter((reference) => reference.kind === kind);
  };
  const names = project.inputs.memo((user: string) =>
    referencesIn(user).some((each) => !each.computed && (isInside(each.name, name) || `${each.name}.epp` === name)),
  );
  const computes = project.inputs.memo((user: string) =>
    referencesIn(user).some((each) => each.computed && fits(each, user)),
  );
  const holds = holding(project, name);
  const mentioned = mentionTest(project, name, ({ code }) => code);
  const users = project.inputs.lazy(() =>
    project
      .modules()
      .flatMap((each) => project.manifestsOf(each))
      .filter((user) => holds(user) || (project.moduleOf(user) === module && (names(user) || computes(user)))),
  );
  const inData = valueTest(project, name, module);

  return (footprint) => {
    const { catalog, code } = footprint;
    const uses = `uses the ${kind} ${name}`;
    if ((kind === 'template' ? catalog.templates : catalog.files).some((used) => isInside(used, path)))
      return strongest([...code].filter(names).map((user) => footprint.runs(user, uses))) ?? certainly(uses);
    const computer = [...code].find(computes);
    if (computer) return perhaps(`${nameOf(project, computer)} computes the name of a ${kind}`);
    const byData = inData(footprint);
    if (byData) return byData;
    const user = [...code].find(names);
    if (user) return perhaps(`${nameOf(project, user)} mentions ${name}`);
    return mentioned(footprint) ?? strongest(users().map((each) => doubts.about(each, footprint)));
  };
}

function factTest(project: Project, home: string, path: string): Test {
  const module = project.moduleOf(home);
  const facts = (module ? project.pluginsOf(module).facts : []).filter(({ location }) => location?.path === path);
  const mentions = facts.map(({ name }) => mentionTest(project, name, ({ code }) => code));
  return (footprint) => strongest(mentions.map((test) => test(footprint))) ?? perhaps('every node runs every fact');
}

/** Anything below `lib` or `facts.d`. `home` is the module's directory, or the environment's. */
export function pluginTest(analysis: Analysis, doubts: Doubts, home: string, path: string): Test {
  const { project } = analysis;
  const place = relativePath(home, path);
  if (/^(?:facts\.d|lib\/facter)\//.test(place)) return factTest(project, home, path);

  const type = /^lib\/puppet\/(?:type|provider)\/(\w+)(?:\/|\.rb$)/.exec(place)?.[1];
  const called = /^lib\/puppet\/(?:parser\/)?(?:functions|datatypes)\/(.+)\.rb$/
    .exec(place)?.[1]
    ?.replaceAll('/', '::');
  const name = type ?? called;
  if (name === undefined) {
    const lib = joinPath(home, 'lib');
    return ({ read }) =>
      [...read].some((each) => isInside(lib, each))
        ? perhaps(`uses plugins of ${baseName(home)}, which may load it`)
        : perhaps('every node gets every plugin');
  }

  const levels = [undefined, ...project.modules()].flatMap((module) => project.hiera.config(module)?.levels ?? []);
  if (levels.some(({ backend }) => backend === name) || project.text(path)?.text.includes('Puppet::LookupContext'))
    return () => perhaps(`${name} is a Hiera backend`);
  const inRuby = mentionTest(project, name, erbAndRuby);
  const kind = type ? 'resourceType' : place.includes('/datatypes/') ? 'dataType' : 'function';
  const users = project.inputs.lazy(() => [
    ...new Set(analysis.findReferences({ kind, name }).map(({ file }) => file.path)),
  ]);
  const uses = `uses ${name}${kind === 'function' ? '()' : ''}`;
  return (footprint) => {
    const byCode = (): ReturnType<Test> => strongest(users().map((user) => footprint.runs(user, uses)));
    const used = type ? footprint.has(type, uses) : footprint.read.has(path) && (byCode() ?? perhaps(uses));
    if (used) return used;
    // A function that the evaluation has a model of is never read.
    if (!type && users().some((user) => footprint.code.has(user) && project.moduleOf(user)))
      return perhaps(`has code that calls ${name}()`);
    return inRuby(footprint) ?? strongest(users().map((user) => doubts.about(user, footprint)));
  };
}

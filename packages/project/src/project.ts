import { dialectOf } from '@pplint/grammar';
import { normalName } from '@pplint/grammar/names';
import { assumptionsOf } from './assumed.ts';
import { Autoloader, definitionsOf } from './autoloader.ts';
import { BoltContent } from './bolt/content.ts';
import { isPuppetfile } from './dependencies/declarations.ts';
import { moduleStatuses } from './dependencies/statuses.ts';
import { controlRefOf } from './dependencies/stored-modules.ts';
import { createEntryPoints } from './entry-points/index.ts';
import { hieraBlindSpots } from './hiera/blind-spots.ts';
import { DATA_FILE, isNamedAsData } from './hiera/data-files.ts';
import { readEnc } from './hiera/enc.ts';
import { formatOf } from './hiera/format.ts';
import { createHiera } from './hiera/hiera.ts';
import { noSignOfHiera } from './hiera/no-hiera.ts';
import { copySearchOf } from './hiera/other-configs.ts';
import { layoutBlindSpots, whyUnread } from './layout/blind-spots.ts';
import type { Root } from './layout/layout.ts';
import { purposeOf } from './layout/purpose.ts';
import { settingFaults } from './layout/setting-faults.ts';
import type { FileKind, Module } from './model.ts';
import { baseName, isInside, joinPath, parentOf } from './paths.ts';
import { builtins } from './plugins/builtins.ts';
import { libOf } from './plugins/loading.ts';
import { Plugins } from './plugins/plugins.ts';
import type { Project } from './project-interface.ts';
import { type Site } from './site.ts';
import { whyUnparsed } from './unparsed.ts';

export function createProject(site: Site, rootOf: (directory: string) => Root): Project {
  const { files, modules, declarations, options } = site;
  const { inputs } = files;
  const { directory: root, shape } = site.root;
  const autoloader = new Autoloader(site);
  const bolt = new BoltContent(site);
  const findPuppetPlan = autoloader.finder('PlanDefinition');
  const plugins = new Plugins(site, () => project);
  const hiera = createHiera(
    site,
    () => noSignOfHiera(project, ''),
    (skipped) => findCopies(skipped),
  );
  const enc = inputs.lazy(() => readEnc(files, options.enc));

  function moduleOf(path: string): Module | undefined {
    const around = modules.around(parentOf(path));
    const mayBeModule = !around || around.directory === root;
    return mayBeModule && !/\.e?pp$/.test(path) && inputs.kind(path) === 'directory' ? modules.around(path) : around;
  }

  function fileKind(path: string): FileKind | undefined {
    if (path.endsWith('.pp') || path.endsWith('.epp')) return dialectOf(path);
    if (path.endsWith('.erb')) return path.includes('/templates/') ? 'erb' : undefined;
    if (libOf(project, path)) return 'ruby';
    if (path === options.hieraConfig) return 'hieraConfig';
    const ofBolt = bolt.kindOf(path);
    if (ofBolt) return ofBolt;
    const name = baseName(path);
    const directory = parentOf(path);
    if (isPuppetfile(name)) return name === 'Puppetfile' || directory === root ? 'puppetfile' : undefined;
    if (name === 'environment.conf') return directory === root ? 'environmentConf' : undefined;
    if (!DATA_FILE.test(name)) return hiera.sourcesAt(path).some(isNamedAsData) ? 'hieraData' : undefined;
    const module = modules.around(directory);
    if (directory === root || directory === module?.directory) {
      if (name === 'hiera.yaml') return 'hieraConfig';
      if (name === 'metadata.json') return 'metadata';
    }
    const holds = (layer: Module | undefined): boolean => hiera.directories(layer).some((each) => isInside(each, path));
    return holds(undefined) || (module && holds(module)) || hiera.sourcesAt(path).length > 0 ? 'hieraData' : undefined;
  }

  const project: Project = {
    inputs,
    root,
    kind: shape === 'modules' ? 'environment' : shape,

    modulepath: () => site.layout().modulepath,
    modules: modules.all,
    module: (name) => modules.named(normalName(name)),
    moduleOf,
    isThirdParty(path) {
      const module = moduleOf(path);
      return module ? declarations.isThirdParty(module) : !isInside(root, path);
    },
    mainManifests: (along) =>
      (along && site.mainManifestGroups().find((group) => group.includes(along))) || site.mainManifests(),
    mainManifestGroups: site.mainManifestGroups,
    manifestsOf: inputs.memo((module) => autoloader.manifestsOf(module)),
    fileKind,
    problems: () => [...site.layout().problems, ...enc().problems],

    settingFaults: inputs.lazy(() => settingFaults(site)),
    purposeOf: (path) => (fileKind(path) === 'hieraData' && !moduleOf(path) ? 'code' : purposeOf(site, rootOf, path)),
    whyUnread: (path) => whyUnparsed(project, path) ?? whyUnread(site, path),

    filesBelow: files.below,
    text: files.text,
    source: files.source,
    release: files.source.forget,
    data: (path) => files.data(path, formatOf(hiera.index.sourcesAt(path))),
    definitionsIn(path) {
      const file = files.source(path);
      return file ? definitionsOf(file) : [];
    },
    autoloadName: (path) => autoloader.nameFor(path),

    findClass: autoloader.finder('ClassDefinition'),
    findDefine: autoloader.finder('DefineDefinition'),
    findFunction: autoloader.finder('FunctionDefinition', (name) => plugins.findFunction(name).status === 'found'),
    findTypeAlias: autoloader.finder('TypeAlias', (name) => plugins.findDataType(name).status === 'found'),
    findPlan: (name) => bolt.findYamlPlan(normalName(name)) ?? findPuppetPlan(name),
    findTemplate: inputs.memo((name: string) => autoloader.findAsset('templates', name)),
    findFile: inputs.memo((name: string) => autoloader.findAsset('files', name)),

    findResourceType: (name) => plugins.findResourceType(normalName(name)),
    isAddedAttribute: plugins.isAddedAttribute,
    findRubyFunction: (name) => plugins.findFunction(normalName(name)),
    findRubyDataType: (name) => plugins.findDataType(normalName(name)),
    findFact: (name) => plugins.findFact(name),
    isCustomFact: plugins.isCustomFact,
    isUnsentFact: (name) =>
      options.puppetVersion === 8 &&
      options.facts === undefined &&
      builtins().facts.get(name)?.kind === 'legacy' &&
      !options.topScopeVariables?.includes(name) &&
      !plugins.isCustomFact(name),
    providersOf: plugins.providersOf,
    builtins,
    pluginsOf: plugins.of,

    bolt,
    hiera,
    encNodes: () => enc().nodes,
    hasEnc: () => enc().nodes.length > 0 || (options.enc !== undefined && files.obstacleAt(options.enc) !== undefined),
    entryPoints: () => entryPoints,

    puppetfile: (path = joinPath(root, 'Puppetfile')) => declarations.puppetfile(path),
    metadata: (module) => declarations.metadataAt(module.directory),
    moduleStatuses: inputs.lazy(() => moduleStatuses(site)),
    absentModules: declarations.absent,
    wishes: site.wishes,
    modulesOnDisk: () => modules.onDisk().filter(({ directory }) => inputs.list(directory).length > 0),
    controlRef: () => controlRefOf(site),
    whyIncomplete: site.whyIncomplete,
    blindSpots: inputs.lazy(() => [...layoutBlindSpots(site), ...hieraBlindSpots(site, hiera)]),
    ...assumptionsOf(site, () => project),
  };
  const entryPoints = createEntryPoints(project, options);
  const findCopies = copySearchOf(project, site);
  return project;
}

// Where Bolt looks for tasks, YAML plans and the files that plans send.
import { definitionsOf } from '../autoloader.ts';
import { autoloadFile } from '../autoload-paths.ts';
import type { PlanDefinition } from '@pplint/grammar';
import type { Defined, Module, Resolution } from '../model.ts';
import { baseName, isInside, joinPath, parentOf, relativePath, toAbsolute } from '../paths.ts';
import { found, MISSING, type Site } from '../site.ts';
import type { Bolt, BoltNameKind, BoltSource, Task } from './model.ts';
import { boltModule, PROJECT_FILE, projectModule, withoutBoltModule } from './modules.ts';
import { planSource } from './plan-source.ts';
import { taskSource } from './task-source.ts';

/** The tasks that Bolt lists. When it is told to run one, it takes a file of any name. */
const TASK_FILE = /^tasks\/([a-z][a-z0-9_]*)(?!\.(?:conf|md)$)(?:\.[^./]*)?$/;
const PLAN_FILE = /^plans\/((?:[a-z][a-z0-9_]*\/)*[a-z][a-z0-9_]*)\.(?:pp|yaml)$/;
const DATA_FILE = /\/(?:tasks\/[^/]+\.json|plans\/.+\.yaml)$/;
const FOLDERS: Readonly<Record<BoltNameKind, readonly string[]>> = {
  task: ['tasks'],
  plan: ['plans'],
  boltFile: ['files', 'scripts'],
};

function nameOf(module: Module, path: string): string | undefined {
  const file = relativePath(module.directory, path);
  const stem = (TASK_FILE.exec(file) ?? PLAN_FILE.exec(file))?.[1];
  return stem === 'init' ? module.name : stem && `${module.name}::${stem.replaceAll('/', '::')}`;
}

export class BoltContent implements Bolt {
  readonly #site: Site;
  readonly #namesIn: (key: string) => readonly string[];
  readonly #allNames: (kind: BoltNameKind) => readonly string[];
  readonly source: Bolt['source'];
  readonly paths: Bolt['paths'];
  readonly findTask: Bolt['findTask'];

  constructor(site: Site) {
    const { inputs } = site.files;
    this.#site = site;
    this.source = inputs.memo((path: string) => this.#read(path));
    this.findTask = inputs.memo((name: string) => this.#findTask(name));
    this.paths = inputs.lazy(() => {
      const all = this.#modules().flatMap((module) => [
        ...this.#filesOf(module, 'task'),
        ...this.#filesOf(module, 'plan'),
      ]);
      return [...new Set(all)].filter((path) => this.nameAt(path));
    });
    this.#namesIn = inputs.memo((key: string) => {
      const [kind, name] = key.split(' ', 2) as [BoltNameKind, string];
      const module = this.module(name);
      if (!module) return [];
      const names = this.#filesOf(module, kind).flatMap((path) =>
        kind === 'boltFile' ? `${name}/${relativePath(module.directory, path)}` : (nameOf(module, path) ?? []),
      );
      return [...new Set(names)];
    });
    this.#allNames = inputs.memo((kind: BoltNameKind) => [
      ...new Set(this.#modules().flatMap(({ name }) => this.names(kind, name))),
    ]);
  }

  module(name: string): Module | undefined {
    return boltModule(this.#site, name);
  }

  moduleOf(path: string): Module | undefined {
    const { modules, root } = this.#site;
    return modules.around(parentOf(path)) ?? (isInside(root.directory, path) ? projectModule(this.#site) : undefined);
  }

  kindOf(path: string): ReturnType<Bolt['kindOf']> {
    if (baseName(path) === PROJECT_FILE) return 'boltProject';
    if (this.nameAt(path) === undefined) return undefined;
    return path.endsWith('.json') ? 'task' : 'yamlPlan';
  }

  nameAt(path: string): string | undefined {
    const module = DATA_FILE.test(path) ? this.moduleOf(path) : undefined;
    return module && nameOf(module, path);
  }

  names(kind: BoltNameKind, module?: string): readonly string[] {
    return module === undefined ? this.#allNames(kind) : this.#namesIn(`${kind} ${module}`);
  }

  taskFilesIn(folder: string): string[] {
    const entries = this.#site.files.inputs.list(folder);
    return entries
      .filter(({ name, kind }) => kind === 'file' && !name.startsWith('.'))
      .map(({ name }) => joinPath(folder, name));
  }

  /** Undefined unless there is such a file. */
  findYamlPlan(name: string): Resolution<Defined<PlanDefinition>> | undefined {
    const module = this.module(name.split('::', 1)[0]!);
    const path = module && joinPath(module.directory, autoloadFile('plan', name).replace(/pp$/, 'yaml'));
    if (!path || !this.#site.files.inputs.kind(path)) return undefined;
    const file = this.source(path);
    if (!file || file.recovered)
      return { status: 'unknown', reason: `${baseName(path)} cannot be loaded`, brokenFile: path };
    return found({ ...(definitionsOf(file)[0] as Defined<PlanDefinition>), name });
  }

  findFile(name: string): Resolution<string> {
    const [, moduleName, file] = /^(\w+)\/(.*)/.exec(name) ?? [];
    if (!moduleName) return { status: 'unknown', reason: 'the path is on the machine that runs Bolt' };
    const module = this.module(moduleName);
    if (!module) return withoutBoltModule(moduleName);
    const inFiles = this.findPath(toAbsolute(`files/${file}`, module.directory));
    const inModule = this.findPath(toAbsolute(`./${file}`, module.directory));
    return inFiles.status === 'found' || inModule.status === 'missing' ? inFiles : inModule;
  }

  findPath(path: string): Resolution<string> {
    const { files, root } = this.#site;
    if (files.inputs.kind(path)) return found(path);
    const isUnseen = files.mayExistUnseen(this.moduleOf(path)?.directory ?? root.directory, path);
    return isUnseen ? { status: 'unknown', reason: `${baseName(path)} is kept out of the repository` } : MISSING;
  }

  #modules(): Module[] {
    return [projectModule(this.#site) ?? [], this.#site.modules.all()].flat();
  }

  #filesOf({ directory }: Module, kind: BoltNameKind): string[] {
    return FOLDERS[kind].flatMap((folder) => this.#site.files.below(joinPath(directory, folder)));
  }

  #read(path: string): BoltSource | undefined {
    const { files } = this.#site;
    const name = this.nameAt(path);
    const file = name === undefined ? undefined : files.text(path);
    if (!file) return undefined;
    return path.endsWith('.json') ? taskSource(file, files.data(path)!) : planSource(file, files.data(path)!, name!);
  }

  #findTask(name: string): Resolution<Task> {
    const [moduleName = '', stem = 'init', ...deeper] = name.split('::');
    if (deeper.length > 0 || !/^\w+$/.test(moduleName)) return MISSING;
    const module = this.module(moduleName);
    if (!module) return withoutBoltModule(moduleName);
    const folder = joinPath(module.directory, 'tasks');
    const metadataPath = joinPath(folder, `${stem}.json`);
    const own = this.taskFilesIn(folder).filter((path) => baseName(path).replace(/\.[^.]*$/, '') === stem);
    const scripts = own.filter((path) => path !== metadataPath);
    const metadata = this.source(metadataPath);
    if (own.includes(metadataPath) && (!metadata || metadata.recovered))
      return { status: 'unknown', reason: `${stem}.json cannot be loaded`, brokenFile: metadataPath };
    if (own.length > 0) return found({ name, metadata, scripts });
    const isHidden = this.#site.files.obstacleAt(folder) || this.findPath(metadataPath).status !== 'missing';
    return isHidden ? { status: 'unknown', reason: 'its files are kept out of the repository' } : MISSING;
  }
}

import { UserError } from '@pplint/linter';
import { baseName, type Module, type Project, questionOf, type Solution, type Wish } from '@pplint/project';
import { forEachModule, type ModuleFailure, reasonOf } from '../forge/each-module.ts';
import type { Forge } from '../forge/forge.ts';
import { chooseAnew, chooseAsBefore, needsOfProject } from './dependencies.ts';
import { type ControlBranch, Fetcher } from './fetcher.ts';
import type { Choice } from './solve.ts';
import { StoreWriter } from './store-writer.ts';

export interface InstallOptions {
  /** Called when the first request is due. */
  readonly forge: () => Forge;
  readonly control: () => ControlBranch;
  readonly updates: boolean;
}

export interface Installed extends Module {
  /** A version, or the start of a hash. */
  readonly version: string;
  readonly isNew: boolean;
}

/** One project's install. */
export class Installation {
  readonly installed: Installed[] = [];
  readonly failures: ModuleFailure[] = [];
  readonly notices: string[] = [];
  readonly #project: Project;
  readonly #options: InstallOptions;
  readonly #store: StoreWriter;
  readonly #fetcher: Fetcher;

  constructor(project: Project, options: InstallOptions) {
    this.#project = project;
    this.#options = options;
    this.#store = new StoreWriter(project.wishes().forge);
    this.#fetcher = new Fetcher(this.#store, options.forge, options.control, options.updates);
  }

  async run(): Promise<void> {
    const { modules, resolvesDependencies } = this.#project.wishes();
    try {
      await this.#fetchAll(modules.filter(({ origin }) => origin.kind !== 'range'));
      if (resolvesDependencies) await this.#addDependencies();
    } finally {
      this.#store.close();
    }
  }

  async #fetchAll(wishes: readonly Pick<Wish, 'name' | 'origin'>[]): Promise<void> {
    const failures = await forEachModule('Installing', wishes, async ({ name, origin }) => {
      const folder = await this.#fetcher.fetch(origin);
      const directory = this.#store.moduleIn(folder, origin);
      if (!directory) throw new UserError('its repository lacks the folder that is named for it');
      const version = 'slug' in origin ? baseName(folder).slice(origin.slug.length + 1) : baseName(folder).slice(0, 12);
      this.installed.push({ name, directory, version, isNew: this.#store.added.has(folder) });
    });
    this.failures.push(...failures);
  }

  async #addDependencies(): Promise<void> {
    const wishes = this.#project.wishes();
    const file = this.#store.solutionFile(questionOf(wishes));
    const earlier = this.#store.recorded<Solution>(file) ?? {};
    const { chosen, disputed } = await this.#choose(earlier);
    for (const name of disputed)
      this.notices.push(`no version of ${name} suits all that need it, so ${chosen.get(name)!.version} is taken`);
    await this.#fetchAll(
      [...chosen].map(([name, { slug, version }]) => ({ name, origin: { kind: 'release', slug, version } })),
    );
    const folders = [...chosen].map(([name, { slug, version }]) => [name, this.#store.releaseFolder(slug, version)]);
    // What cannot be had now, or lies on this modulepath, is still of use here or in another clone.
    const solution = { ...earlier, ...Object.fromEntries(folders.filter(([, folder]) => this.#store.has(folder))) };
    try {
      if (Object.keys(solution).length > 0) this.#store.record(file, solution);
    } catch (error) {
      this.failures.push(...[...chosen.keys()].map((name) => ({ name, why: reasonOf(error) })));
    }
  }

  async #choose(earlier: Solution): Promise<Choice> {
    const { forge, updates } = this.#options;
    const needs = needsOfProject(this.#project, this.installed);
    const same = updates ? undefined : await chooseAsBefore(needs, this.#project, this.#store, earlier);
    if (same) return same;
    const { failures, ...choice } = await chooseAnew(needs, forge);
    this.failures.push(...failures);
    return choice;
  }
}

import { UserError } from '@pplint/linter';
import {
  baseName,
  forgeOrigin,
  isModuleName,
  type Metadata,
  meetsRange,
  type Project,
  questionOf,
  type Solution,
  splitModuleName,
  type Wish,
} from '@pplint/project';
import { forEachModule, type ModuleFailure, reasonOf } from '../forge/each-module.ts';
import type { Forge, ForgeRelease } from '../forge/forge.ts';
import { type ControlBranch, Fetcher } from './fetcher.ts';
import { type Candidate, type Choice, type Need, solve } from './solve.ts';
import { StoreWriter } from './store-writer.ts';

export interface InstallOptions {
  /** Called when the first request is due. */
  readonly forge: () => Forge;
  readonly control: () => ControlBranch;
  readonly updates: boolean;
}

export interface Installed {
  readonly name: string;
  /** A version, or the start of a hash. */
  readonly version: string;
  readonly isNew: boolean;
}

function needsOf(dependencies: ForgeRelease['dependencies']): Need[] {
  return dependencies.flatMap(({ name: title, range = '*' }) => {
    const name = splitModuleName(title).name.toLowerCase();
    const origin = forgeOrigin(title);
    return 'slug' in origin && isModuleName(name) ? { name, slug: origin.slug, range } : [];
  });
}

const needsIn = (metadata: Metadata | undefined): Need[] =>
  needsOf(
    (metadata?.dependencies ?? []).map(({ owner = '', name, requirement }) => ({
      name: `${owner}-${name}`,
      range: requirement?.value,
    })),
  );

/** One project's install. */
export class Installation {
  readonly installed: Installed[] = [];
  readonly failures: ModuleFailure[] = [];
  readonly notices: string[] = [];
  readonly #project: Project;
  readonly #options: InstallOptions;
  readonly #store: StoreWriter;
  readonly #fetcher: Fetcher;
  /** By name, the directories of the modules that have been brought. */
  readonly #directories = new Map<string, string>();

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

  #metadataAt(directory: string): Metadata | undefined {
    return this.#project.metadata({ name: baseName(directory), directory });
  }

  async #fetchAll(wishes: readonly Pick<Wish, 'name' | 'origin'>[]): Promise<void> {
    const failures = await forEachModule('Installing', wishes, async ({ name, origin }) => {
      const folder = await this.#fetcher.fetch(origin);
      this.#directories.set(name, this.#store.moduleIn(folder, origin) ?? noSuchFolder());
      const version = 'slug' in origin ? baseName(folder).slice(origin.slug.length + 1) : baseName(folder).slice(0, 12);
      this.installed.push({ name, version, isNew: this.#store.added.has(folder) });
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
    if (Object.keys(solution).length > 0) this.#store.record(file, solution);
  }

  /** What is there already is not sought on the Forge, where a module of the team's own may have no place. */
  #settle(ranges: readonly Need[]): { settled: Map<string, string | undefined>; needs: Need[] } {
    const { modules, own } = this.#project.wishes();
    const onDisk = this.#project.modulesOnDisk().filter(({ name, directory }) => {
      const version = this.#metadataAt(directory)?.version?.value;
      const pins = modules.filter((wish) => wish.name === name && wish.origin.kind !== 'range');
      return (
        pins.length === 0 &&
        ranges.every((need) => need.name !== name || !version || meetsRange(version, need.range) !== false)
      );
    });
    const settled = new Map<string, string | undefined>(
      [...own, ...modules.flatMap(({ name, origin }) => (origin.kind === 'range' ? [] : name))].map((name) => [
        name,
        undefined,
      ]),
    );
    const needs = [...ranges];
    for (const [name, directory] of [
      ...onDisk.map(({ name, directory }) => [name, directory] as const),
      ...this.#directories,
    ]) {
      const metadata = this.#metadataAt(directory);
      settled.set(name, metadata?.version?.value);
      needs.push(...needsIn(metadata));
    }
    return { settled, needs };
  }

  async #choose(earlier: Solution): Promise<Choice> {
    const { forge, updates } = this.#options;
    const ranges = this.#project
      .wishes()
      .modules.flatMap(({ name, origin }) => (origin.kind === 'range' ? { name, ...origin } : []));
    const problem = this.#settle(ranges);
    const kept = async (slug: string): Promise<Candidate[]> => {
      const folder = earlier[splitModuleName(slug).name.toLowerCase()];
      if (updates || !this.#store.has(folder)) return [];
      const [owner, name, ...version] = baseName(folder).split('-');
      return [
        {
          slug: `${owner}-${name}`,
          version: version.join('-'),
          needs: needsIn(this.#metadataAt(this.#store.pathOf(folder))),
        },
      ];
    };
    const same = await solve({ ...problem, candidatesOf: kept });
    if (same.unmet.length + same.disputed.length === 0) return same;

    const reasons = new Map<string, string>();
    const lists = new Map<string, Promise<Candidate[]>>();
    const list = async (slug: string): Promise<Candidate[]> => {
      try {
        const releases = await forge().releases(slug);
        return releases.map(({ version, dependencies }) => ({ slug, version, needs: needsOf(dependencies) }));
      } catch (error) {
        reasons.set(slug, reasonOf(error));
        return [];
      }
    };
    const candidatesOf = (slug: string): Promise<Candidate[]> =>
      lists.get(slug) ?? lists.set(slug, list(slug)).get(slug)!;
    const choice = await solve({ ...problem, candidatesOf });
    for (const { name, slug, range } of choice.unmet)
      this.failures.push({ name, why: reasons.get(slug) ?? `no release of ${slug} is in the range ${range}` });
    return choice;
  }
}

function noSuchFolder(): never {
  throw new UserError('its repository lacks the folder that is named for it');
}

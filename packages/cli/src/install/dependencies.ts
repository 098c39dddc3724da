// Which versions a project's ranges, and the dependencies of its modules, come to.
import {
  baseName,
  forgeOrigin,
  isModuleName,
  type Metadata,
  meetsRange,
  type Module,
  type Project,
  type Solution,
  splitModuleName,
  type Store,
} from '@pplint/project';
import { type ModuleFailure, reasonOf } from '../forge/each-module.ts';
import type { Forge, ForgeRelease } from '../forge/forge.ts';
import { type Candidate, type Choice, type Need, type Problem, solve } from './solve.ts';

type Needs = Omit<Problem, 'candidatesOf'>;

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

/** `pinned` are those that the install has brought. What is on the modulepath is not sought on the Forge, which may not have it. */
export function needsOfProject(project: Project, pinned: readonly Module[]): Needs {
  const { modules, own } = project.wishes();
  const ranges = modules.flatMap(({ name, origin }) => (origin.kind === 'range' ? { name, ...origin } : []));
  const pins = modules.flatMap(({ name, origin }) => (origin.kind === 'range' ? [] : name));
  const versionOf = (module: Module): string | undefined => project.metadata(module)?.version?.value;
  const fits = (module: Module): boolean =>
    ranges.every(({ name, range }) => name !== module.name || meetsRange(versionOf(module) ?? '*', range) !== false);
  const present = [
    ...project.modulesOnDisk().filter((module) => !pins.includes(module.name) && fits(module)),
    ...pinned.toSorted((a, b) => (a.name < b.name ? -1 : 1)),
  ];
  return {
    needs: [...ranges, ...present.flatMap((module) => needsIn(project.metadata(module)))],
    settled: new Map([
      ...[...own, ...pins].map((name) => [name, undefined] as const),
      ...present.map((module) => [module.name, versionOf(module)] as const),
    ]),
  };
}

/** What an earlier install chose, if that still meets every need. */
export async function chooseAsBefore(
  needs: Needs,
  project: Project,
  store: Store,
  earlier: Solution,
): Promise<Choice | undefined> {
  const candidatesOf = async (slug: string): Promise<Candidate[]> => {
    const name = splitModuleName(slug).name.toLowerCase();
    const folder = earlier[name];
    if (!store.has(folder)) return [];
    const [owner, , ...version] = baseName(folder).split('-');
    const metadata = project.metadata({ name, directory: store.pathOf(folder) });
    return [{ slug: `${owner}-${name}`, version: version.join('-'), needs: needsIn(metadata) }];
  };
  const choice = await solve({ ...needs, candidatesOf });
  return choice.unmet.length + choice.disputed.length === 0 ? choice : undefined;
}

export async function chooseAnew(
  needs: Needs,
  forge: () => Forge,
): Promise<Choice & { readonly failures: ModuleFailure[] }> {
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
  const choice = await solve({ ...needs, candidatesOf });
  const failures = choice.unmet.map(({ name, slug, range }) => ({
    name,
    why: reasons.get(slug) ?? `no release of ${slug} is in the range ${range}`,
  }));
  return { ...choice, failures };
}

// Chooses versions for ranges: the newest that suit one another.
import { byPreference, isAboveRange, meetsRange } from '@pplint/project';

/** Modules rarely disagree, so a search of this length has met a conflict that cannot be solved. */
const MAX_STEPS = 5000;

export interface Need {
  readonly name: string;
  readonly slug: string;
  readonly range: string;
}

export interface Candidate {
  readonly slug: string;
  readonly version: string;
  readonly needs: readonly Need[];
}

export interface Problem {
  readonly needs: readonly Need[];
  /** The modules that are not to be chosen, with their versions where known. */
  readonly settled: ReadonlyMap<string, string | undefined>;
  /** Empty if they cannot be had. It is asked again and again, and must not reject. */
  readonly candidatesOf: (slug: string) => Promise<readonly Candidate[]>;
}

export interface Choice {
  readonly chosen: ReadonlyMap<string, Candidate>;
  /** The first need of each module for which there is no version at all. */
  readonly unmet: readonly Need[];
  /** The modules whose version does not suit all that need them. */
  readonly disputed: readonly string[];
}

const meets = (version: string, { range }: Need): boolean => meetsRange(version, range) !== false;

class Search {
  readonly #problem: Problem;
  readonly #isStrict: boolean;
  #steps = 0;

  /** Unless it is strict, it takes the best that it finds and never goes back. */
  constructor(problem: Problem, isStrict: boolean) {
    this.#problem = problem;
    this.#isStrict = isStrict;
  }

  async from(needs: readonly Need[], chosen: Choice['chosen'], unmet: readonly Need[]): Promise<Choice | undefined> {
    const { settled, candidatesOf } = this.#problem;
    const open = needs.filter(
      ({ name }) => !settled.has(name) && !chosen.has(name) && !unmet.some((need) => need.name === name),
    );
    const [need] = open;
    if (!need) {
      const disputed = needs.filter((each) => chosen.has(each.name) && !meets(chosen.get(each.name)!.version, each));
      return { chosen, unmet, disputed: [...new Set(disputed.map(({ name }) => name))] };
    }
    // All are asked for at once, and each is awaited in its turn.
    const [candidates] = open.map(({ slug }) => candidatesOf(slug));
    const possible = (await candidates!)
      .filter(({ version }) => meets(version, need))
      .sort((a, b) => byPreference(a.version, b.version));
    if (possible.length === 0) return this.from(needs, chosen, [...unmet, need]);
    const wanted = possible.filter(({ version }) =>
      open.every((each) => each.name !== need.name || meets(version, each)),
    );
    const adding = (candidate: Candidate): Choice['chosen'] => new Map([...chosen, [need.name, candidate]]);
    const fitting = wanted.filter((candidate) => {
      const all = adding(candidate);
      return candidate.needs.every((each) => this.#isGranted(each, all));
    });
    for (const candidate of this.#isStrict ? fitting : [fitting[0] ?? wanted[0] ?? possible[0]!]) {
      if (this.#isStrict && this.#steps++ > MAX_STEPS) break;
      const choice = await this.from([...needs, ...candidate.needs], adding(candidate), unmet);
      if (choice) return choice;
    }
    return undefined;
  }

  /** A pin that is newer than a module allows is no reason to go back to a release so old that it had no limit. */
  #isGranted(need: Need, chosen: Choice['chosen']): boolean {
    const pinned = this.#problem.settled.get(need.name);
    const version = pinned ?? chosen.get(need.name)?.version;
    return version === undefined || meets(version, need) || (pinned !== undefined && isAboveRange(pinned, need.range));
  }
}

export async function solve(problem: Problem): Promise<Choice> {
  const search = (isStrict: boolean): Promise<Choice | undefined> =>
    new Search(problem, isStrict).from(problem.needs, new Map(), []);
  return (await search(true)) ?? (await search(false))!;
}

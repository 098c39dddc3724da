import type { Analysis } from '@pplint/analysis';
import type { Catalogs, EntryPoint } from '@pplint/catalog';
import { describeFollowed } from '../gaps.ts';
import { type Change, changeOf } from './changes.ts';
import { namesOf } from './data.ts';
import { Doubts } from './doubts.ts';
import { Footprint } from './footprint.ts';
import type { Reach } from './model.ts';

/** What the changes do to one node or role. Plain data, so that any thread can work it out. */
export interface Effect {
  /** `change` is an index of the changes. */
  readonly reaches: readonly (Reach & { readonly change: number })[];
  /** Those that it is given, without those that they build on. */
  readonly roles: readonly string[];
  readonly hasClasses: boolean;
  readonly hasUnknownCallers: boolean;
  /** The modules that it uses, and that are not installed. */
  readonly absent: readonly string[];
  readonly notes: readonly string[];
}

/** Some changed files of a site. A deleted file must be there as an empty one, so that whatever used it still finds it. */
export class ChangeSet {
  readonly analysis: Analysis;
  readonly entryPoints: readonly EntryPoint[];
  readonly changes: readonly Change[];
  /** What is assumed of the files. */
  readonly notes = new Set<string>();
  readonly #catalogs: Catalogs;

  constructor(analysis: Analysis, catalogs: Catalogs, paths: readonly string[]) {
    this.analysis = analysis;
    this.#catalogs = catalogs;
    this.entryPoints = catalogs.siteEntryPoints();
    const doubts = new Doubts(analysis);
    this.changes = paths.map((path) => changeOf(analysis, doubts, this.entryPoints, path, this.notes));
  }

  /** The entry points that have to be evaluated, since a change may be for them. */
  candidates(): EntryPoint[] {
    return this.entryPoints.filter((entryPoint) => this.changes.some((change) => mayReach(change, entryPoint)));
  }

  effectOn(entryPoint: EntryPoint): Effect {
    const { project } = this.analysis;
    const footprint = new Footprint(project, this.#catalogs, entryPoint);
    const { catalog, gaps, followedCalls } = footprint;
    const reaches = this.changes.flatMap((change, index) => {
      const reach = mayReach(change, entryPoint) ? change.test(footprint) : undefined;
      // Only the reason for a doubt can quote a value.
      return reach ? { ...(reach.certain ? reach : catalog.redactor().hideIn(reach)), change: index } : [];
    });
    const { isRole } = project.entryPoints();
    const given = catalog.includes.filter(({ from = '', to }) => isRole(to) && !isRole(from));
    const absent = gaps.flatMap(({ kind, subject }) => (kind === 'absent' ? subject.split('::', 1) : []));
    return {
      reaches,
      roles: entryPoint.kind === 'role' ? [entryPoint.name] : [...new Set(given.map(({ to }) => to))],
      hasClasses: catalog.includes.length > 0,
      hasUnknownCallers: gaps.some(({ kind }) => kind === 'callers'),
      absent: [...new Set(absent)].filter((module) => !project.module(module)),
      notes: followedCalls.map(({ subject }) => describeFollowed(subject)),
    };
  }
}

function mayReach({ only }: Change, entryPoint: EntryPoint): boolean {
  return !only || namesOf(entryPoint).some((name) => only.has(name));
}

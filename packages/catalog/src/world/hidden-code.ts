import { NEVER } from '../logic/condition.ts';
import type { Gap } from '../model.ts';
import type { World } from './world.ts';

/** Where the code lies that a catalog may have run unseen. */
interface HiddenCode {
  /** It could be any code of the site. */
  readonly isAnywhere: boolean;
  /** Those that are on disk, such as the module of `include "raid::${kind}"`. */
  readonly modules: ReadonlySet<string>;
  /** Some of it is in modules that are not installed. */
  readonly isAbsent: boolean;
  /** A function that may declare something has been called, with any value. */
  readonly hasCalls: boolean;
}

function moduleBehind({ kind, subject }: Gap): string | undefined {
  if (kind === 'name') return /^(?:::)?(\w+)::/.exec(subject)?.[1];
  return kind === 'syntax' || kind === 'exported' ? /^\w+(?=::|$)/.exec(subject)?.[0] : undefined;
}

/** Where the code may lie that the evaluation has not been able to see up to now. */
export function hiddenCodeOf({ gaps, project, definitions, start, blind }: World): HiddenCode {
  const modules = new Set<string>();
  let [isAnywhere, isAbsent] = [false, false];
  for (const gap of gaps) {
    const { kind, subject } = gap;
    if (kind === 'function' || (kind === 'exported' && definitions.findType(subject).native)) continue;
    if (kind === 'callers' && start.isByUnseenEnc && project.hiera.sources().length > 0) continue;
    const module = moduleBehind(gap);
    if (module !== undefined && project.module(module)) modules.add(module);
    else if (kind === 'absent' || module !== undefined) isAbsent = true;
    else isAnywhere = true;
  }
  isAbsent ||= blind !== NEVER && project.puppetfile() !== undefined && project.absentModules().length > 0;
  return { isAnywhere, modules, isAbsent, hasCalls: gaps.some(({ kind }) => kind === 'function') };
}

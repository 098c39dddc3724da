import type { Location } from '@pplint/project';
import type { Condition } from '../logic/condition.ts';
import type { Settings } from '../values/settings.ts';
import type { Option, Reference, Value } from '../values/value.ts';

/** What the agent puts before a resource, if the catalog has it. Many resources share one. */
export interface Need {
  readonly type: string;
  readonly title: string;
  /** What it takes instead, where that is not there. */
  readonly otherwise: Need | undefined;
}

/** One of `require`, `before`, `notify` and `subscribe`. */
export interface Relation {
  readonly how: 'order' | 'refresh';
  /** The resources that it names come first. */
  readonly isReversed: boolean;
  readonly at: Location;
  readonly value: Value;
  /** All that the value names, where that depends on no condition and on no collector. */
  readonly references: readonly Reference[] | undefined;
}

interface Amendment {
  readonly by: Settings;
  readonly when: Condition;
  readonly result: Examined;
}

/** Collectors that differ for each node would pile up. */
const MAX_AMENDMENTS = 4;

/**
 * One declaration with its final settings, and what has been found out about it. That holds in every catalog which has
 * it, so each check looks at its attributes once for the whole site.
 */
export class Examined {
  hasKnownNames = false;
  /** A bit for each kind of system on which its values have been found valid. */
  validOn = 0;
  hasValidMetaparameters = false;
  /** Its title is all the name it has, and this tells it from others of that name. */
  space: string | undefined = undefined;
  /** Its title as the table has it. */
  key: string | undefined = undefined;
  /** Its own. Null unless they are all known. */
  tags: ReadonlySet<string> | null | undefined = undefined;
  relations: readonly Relation[] | undefined = undefined;
  needs: readonly Option<Need>[] | undefined = undefined;
  /** For a file: its path as Windows compares it, or null if it is not one of Windows. */
  windowsPath: string | null | undefined = undefined;
  /** For a file: it has no source. */
  isWithoutSource = false;
  values: undefined | { readonly variables: unknown; readonly known: number; readonly total: number } = undefined;
  #amendments: Amendment[] | undefined = undefined;

  constructor(
    readonly settings: Settings,
    /** The resource defaults that are part of the settings. */
    readonly defaults: Settings | undefined,
  ) {}

  /** What an override or a collector has made of it before. */
  amended(by: Settings, when: Condition): Examined | undefined {
    return this.#amendments?.find((it) => it.by === by && it.when === when)?.result;
  }

  keep(amendment: Amendment): void {
    this.#amendments = [amendment, ...(this.#amendments?.slice(0, MAX_AMENDMENTS - 1) ?? [])];
  }
}

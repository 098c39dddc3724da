import type { Source } from '@pplint/catalog/snapshots';
import type { AttributeJob } from './attributes.ts';
import type { AttributeChange, ResourceChange } from './model.ts';
import type { Sides } from './side.ts';
import type { Location } from '@pplint/project';

/** A difference between two snapshots, which still has its secrets and lacks its cause. */
export interface Draft extends Pick<ResourceChange, 'action' | 'reference'> {
  readonly condition?: string | undefined;
  readonly doubt?: string | undefined;
  readonly attributes: readonly (AttributeJob | AttributeChange)[];
  /** The key of the resource, if it sends an event. */
  readonly sends?: string | undefined;
  /** The modules whose code led to it. */
  readonly modules?: readonly string[];
  /** Given the new text, what it may rest on. */
  readonly sources: (hint: string) => Sides<Iterable<readonly Source[]> | undefined>;
  /** In the head, unless it is removed. */
  readonly at: Location;
}

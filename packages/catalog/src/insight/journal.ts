// What bodies tell of the watched files. It goes through an operation, so a body that is replayed tells it again.
import { hidesValue } from '@pplint/analysis';
import { perObject } from '@pplint/base/collections';
import type { Range } from '@pplint/grammar';
import type { Location } from '@pplint/project';
import type { Frame, Journal } from '../body/frame.ts';
import type { Operation } from '../memo/trace.ts';
import type { Attribute } from '../values/settings.ts';
import type { Option, Value } from '../values/value.ts';
import type { Seat } from '../world/operations.ts';
import type { Made, World } from '../world/world.ts';

export interface Offer extends Option {
  readonly origin: Parameters<Journal['offered']>[2];
  /** As the body was first given it. A replay may have it from another place. */
  readonly argument: Attribute | undefined;
}

export interface Assigned extends Option {
  readonly kind: 'assigned';
  readonly name: string;
  readonly at: Location;
  /** For a parameter of a class, defined type or template. */
  readonly offers: readonly Offer[] | undefined;
}

export interface LookedUp {
  readonly kind: 'lookedUp';
  readonly key: string;
  readonly at: Location;
}

export type Note =
  | Assigned
  | LookedUp
  | ({ readonly kind: 'rendered' } & Option)
  /** Of any file. A finished catalog no longer has the variables of lambdas, functions and templates. */
  | { readonly kind: 'secret'; readonly value: Value };

/** In the order in which they were made. */
export const notesOf = perObject((_world: World): Made<Note>[] => []);

const NOTE: Operation<Seat, Note, unknown> = {
  perform: ({ world, container }, what) => notesOf(world).push({ what, by: container }),
};

export function journalOf(frame: Frame, watched: ReadonlySet<string>): Journal {
  let offers: Map<Range, Offer[]> | undefined;
  const note = (what: Note): void => void frame.ask(NOTE, what);
  return {
    assigned(name, value, range) {
      // What is computed for a bare `key` is as a rule the name of a setting.
      if (name !== 'key' && hidesValue(name)) note({ kind: 'secret', value });
      if (!watched.has(frame.filePath)) return;
      note({ kind: 'assigned', name, value, when: frame.path, at: frame.locate(range), offers: offers?.get(range) });
      offers?.delete(range);
    },
    offered({ name, node: { variable } }, option, origin, { attributes }) {
      if (!watched.has(frame.filePath)) return;
      offers ??= new Map();
      offers.set(variable, [...(offers.get(variable) ?? []), { ...option, origin, argument: attributes.get(name) }]);
    },
    lookedUp(key) {
      if (watched.has(frame.filePath)) note({ kind: 'lookedUp', key, at: frame.locate() });
    },
    rendered(path, value) {
      if (watched.has(path)) note({ kind: 'rendered', value, when: frame.path });
    },
  };
}

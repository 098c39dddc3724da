import type { BlindSpot } from '../blind-spot.ts';
import type { Hiera } from './model.ts';

/** The levels of the environment whose data cannot be seen. */
export function hieraBlindSpots(hiera: Hiera): BlindSpot[] {
  return (hiera.config()?.levels ?? []).flatMap(({ name, opaque, path, start, end }) => {
    if (opaque === undefined) return [];
    const message = `the Hiera level '${name}' cannot be read: ${opaque}`;
    const help = 'check where that data is, or set `hiera_config` to a hiera.yaml with stand-ins for it';
    return { kind: 'hiera_level', subject: name, message, help, at: { path, start, end } };
  });
}

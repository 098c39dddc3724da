import type { BlindSpot } from '../blind-spot.ts';
import type { Site } from '../site.ts';

/** The code of the real site that is not in the checkout. */
export function layoutBlindSpots({ declarations }: Site): BlindSpot[] {
  return declarations.absent().map(({ name }) => ({
    kind: 'module',
    subject: name,
    message: `the module ${name} is not installed`,
    help: 'install it, for example with `r10k puppetfile install`',
  }));
}

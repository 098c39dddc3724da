// What is computed from a secret gives it away, as its base64 does, though a search for the secret's own text passes it by.
import type { Range } from '@pplint/grammar';
import { masked } from './in-file.ts';
import type { Secret } from './model.ts';
import { folded } from './search.ts';

/** The texts that went into one computation, and those that came out. */
export interface Transformation {
  readonly inputs: () => readonly string[];
  readonly outputs: readonly string[];
}

/** The inputs without their secrets. Undefined if each secret can still be found in the outputs, or there is none. */
function openPartOf({ inputs, outputs }: Transformation, secretsIn: (text: string) => Range[]): string | undefined {
  const input = inputs().join('\0');
  const ranges = secretsIn(input);
  const output = ranges.length > 0 ? folded(outputs.join('\0')) : '';
  const isKept = ({ start, end }: Range): boolean => output.includes(folded(input.slice(start, end)));
  return ranges.every(isKept) ? undefined : masked(input, ranges);
}

const NEEDS_ANOTHER = new Error('another computation comes first');

/**
 * Each output is a secret if one was changed on the way, unless it is a piece of an input that holds none. That is
 * worked out only for an output that turns up in a text. `secretsIn` must know these too, for chains of computations.
 */
export function derivedSecrets(
  transformations: readonly Transformation[],
  secretsIn: (text: string) => Range[],
): Secret[] {
  const openParts = new Map<Transformation, string | undefined>();
  // A catalog has chains of thousands, which would overflow the call stack. So one that needs another waits here.
  const waiting: Transformation[] = [];
  const settle = (transformation: Transformation): void => {
    // Set first, since an output may be found in its own input.
    openParts.set(transformation, undefined);
    if (waiting.push(transformation) > 1) throw NEEDS_ANOTHER;
    for (let next; (next = waiting.at(-1));) {
      try {
        openParts.set(next, openPartOf(next, secretsIn));
        waiting.pop();
      } catch (error) {
        if (error !== NEEDS_ANOTHER) throw error;
      }
    }
  };
  const isDerived = (transformation: Transformation, text: string): boolean => {
    if (!openParts.has(transformation)) settle(transformation);
    return openParts.get(transformation)?.includes(text) === false;
  };
  return transformations.flatMap((it) => it.outputs.map((text) => ({ text, onlyIf: () => isDerived(it, text) })));
}

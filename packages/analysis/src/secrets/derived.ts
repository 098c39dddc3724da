// What is computed from a secret gives it away, as its base64 does, though a search for the secret's own text passes it by.
import { groupBy } from '@pplint/base/collections';
import type { Range } from '@pplint/grammar';
import { masked } from './in-file.ts';
import type { Secret } from './model.ts';
import { folded, occurrencesIn } from './search.ts';

/** The texts that went into one computation, and those that came out. */
export interface Transformation {
  readonly inputs: () => readonly string[];
  readonly outputs: readonly string[];
}

/** All outputs, if a secret was changed on the way. But a piece of an input, from outside its secrets, is none. */
function secretOutputs({ inputs, outputs }: Transformation, secretsIn: (text: string) => readonly Range[]): string[] {
  const secrets = inputs().flatMap((text) => secretsIn(text).map(({ start, end }) => text.slice(start, end)));
  const output = secrets.length > 0 ? folded(outputs.join('\0')) : '';
  if (secrets.every((secret) => output.includes(folded(secret)))) return [];
  const open = inputs()
    .map((text) => masked(text, secretsIn(text)))
    .join('\0');
  return outputs.filter((text) => !open.includes(text));
}

function remembered<Result>(compute: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => results.get(text) ?? results.set(text, compute(text)).get(text)!;
}

/**
 * Each output, as a secret if it was made of one that `rangesIn` finds, in however many steps. That is worked out only
 * for an output that turns up in a text, and for those that went into it.
 */
export function derivedSecrets(
  transformations: readonly Transformation[],
  rangesIn: (text: string) => readonly Range[],
): Secret[] {
  const made = transformations.flatMap((by) => by.outputs.map((text) => ({ text, by })));
  const makers = groupBy(made, ({ text }) => text);
  const candidates = Array.from(makers.keys(), (text): Secret => ({ text, onlyIf: () => isDerived(text) }));
  const lists = [candidates];
  const [givenIn, outputsIn] = [remembered(rangesIn), remembered((text) => occurrencesIn(text, lists))];
  const [derived, settled] = [new Set<string>(), new Set<Transformation>()];

  const secretsIn = (text: string): Range[] =>
    givenIn(text).concat(outputsIn(text).flatMap(([range, { secret }]) => (derived.has(secret.text) ? range : [])));

  /** Those that led to it, the earliest first. A chain may be too long for recursion. */
  function unsettledBehind(output: string): Transformation[] {
    const [texts, found] = [new Set([output]), [] as Transformation[]];
    for (const text of texts) {
      for (const { by } of makers.get(text)!) {
        if (settled.has(by)) continue;
        settled.add(by);
        found.push(by);
        for (const [, { secret }] of by.inputs().flatMap(outputsIn)) texts.add(secret.text);
      }
    }
    return found.reverse();
  }

  function isDerived(output: string): boolean {
    const steps = unsettledBehind(output);
    for (let count = -1; count < derived.size;) {
      count = derived.size;
      for (const step of steps) for (const text of secretOutputs(step, secretsIn)) derived.add(text);
    }
    return derived.has(output);
  }

  return candidates;
}

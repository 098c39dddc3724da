// `tree_each`, for arrays and hashes, depth first.
import { bounded, mapOptions } from '../values/choices.ts';
import { pairsIn } from '../values/conversions.ts';
import { EMPTY_HASH, ensure, Hash, isKnown, List, unlessUnmodelled, UNSURE, type Value } from '../values/value.ts';
import { asEntries } from './arguments.ts';
import { callOpaque } from './opaque.ts';
import { callLambda, type Models } from './call.ts';

/** Each path with its value. */
function walked(tree: Value, given: Value): List[] {
  const options = asEntries(given);
  ensure(isKnown(tree) && isKnown(given) && !options.has('container_type') && options.get('order') !== 'breadth_first');
  const wants = (what: string): boolean => options.get(`include_${what}`) !== false;
  const walk = (value: Value, path: readonly Value[]): List[] => {
    const own = new List([new List(path), value]);
    if (!(value instanceof List || value instanceof Hash)) return wants('values') ? [own] : [];
    const inner = pairsIn(value)!.flatMap(([key, item]) => walk(item, [...path, key]));
    return wants('containers') && (path.length > 0 || wants('root')) ? [own, ...inner] : inner;
  };
  return walk(tree, []);
}

export const treeFunctions = (): Models => ({
  tree_each: {
    call: (frame, call) =>
      mapOptions(frame, call.values[0], (tree) => {
        const { lambda } = call.node;
        const entries = unlessUnmodelled(() => walked(tree, call.values[1] ?? EMPTY_HASH));
        if (entries === UNSURE) return callOpaque(frame, { ...call, isDiscarded: false }, undefined);
        frame.spend(entries.length);
        if (!lambda) return bounded(frame, new List(entries));
        for (const { items } of entries)
          callLambda(frame, lambda, items.slice(lambda.parameters.items.length === 1 ? 1 : 0));
        return tree;
      }),
  },
});

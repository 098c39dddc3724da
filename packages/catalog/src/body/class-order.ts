// A list of classes that depends on facts names most of them in each of its alternatives.
import type { Conditions } from '../logic/conditions.ts';
import type { Option } from '../values/value.ts';

/** Beyond it the search for each name's place would cost more than it saves. */
const MAX_NAMES = 2_000;

/** Names each class once where it can, so that it is evaluated once. Every alternative keeps its order. */
export function withEachOnce(conditions: Conditions, names: readonly Option<string>[]): readonly Option<string>[] {
  if (names.length > MAX_NAMES || names.every(({ when }) => when === names[0]!.when)) return names;
  const merged: Option<string>[] = [];
  for (const name of names) {
    const earliest = merged.findLastIndex(({ when }) => conditions.overlap(when, name.when)) + 1;
    const same = merged.findIndex(({ value }, index) => index >= earliest && value === name.value);
    if (same === -1) merged.splice(earliest, 0, name);
    else merged[same] = { value: name.value, when: conditions.or(merged[same]!.when, name.when) };
  }
  return merged;
}

import {
  type DataNode,
  didYouMean,
  entriesOf,
  fieldOf,
  mergeStrategies,
  type Report,
  stringOf,
} from '@pplint/linter/api';

export const isNull = (node: DataNode): boolean => node.kind === 'scalar' && node.value === null;

export function guessAmong(word: string, names: readonly string[]): string | undefined {
  const meant = names.find((name) => name.startsWith(word)) ?? didYouMean(word, names);
  return meant && `did you mean ${meant}?`;
}

function* optionFaults(merge: DataNode, strategy: string): Generator<Report> {
  const taken = mergeStrategies.get(strategy);
  if (!taken) return;
  for (const { name, key, value } of entriesOf(merge).values()) {
    if (name === 'strategy') continue;
    const type = taken.get(name);
    if (!type) {
      const help = taken.size > 0 ? guessAmong(name, [...taken.keys()]) : 'only deep takes options';
      yield { at: key, message: `the ${strategy} merge has no option '${name}'`, help };
    } else if (value.kind !== 'unknown' && !isNull(value) && (value.kind !== 'scalar' || typeof value.value !== type)) {
      yield { at: key, message: `'${name}' takes ${type === 'string' ? 'a string' : 'true or false, without quotes'}` };
    }
  }
}

/** What makes Puppet refuse the `merge` of a key's options. */
export function mergeFaults(merge: DataNode): Report[] {
  if (merge.kind === 'scalar' && (merge.value === null || merge.value === false)) return [];
  const named = merge.kind === 'map' ? fieldOf(merge, 'strategy') : merge;
  const help = 'use first, unique, hash or deep';
  if (!named || isNull(named)) return [{ at: merge, message: "this merge has no 'strategy'", help }];
  const strategy = stringOf(named);
  if (named.kind === 'unknown' || strategy?.includes('%{')) return [];
  if (!strategy) return [{ at: named, message: 'merge takes the name of a strategy', help }];
  if (mergeStrategies.has(strategy)) return [...optionFaults(merge, strategy)];
  const message = `there is no merge strategy '${strategy}'`;
  return [{ at: named, message, help: guessAmong(strategy, [...mergeStrategies.keys()]) ?? help }];
}

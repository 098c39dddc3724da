// All that may give a key its value on one node, whether or not a lookup gets that far.
import { type HieraLayer, Lookup, parseInterpolation, splitKey } from '@pplint/project';
import type { Frame } from '../body/frame.ts';
import { HieraValues } from '../body/hiera-values.ts';
import { dig } from '../body/items.ts';
import { ALWAYS } from '../logic/condition.ts';
import { Choice, List, Text, type Value } from '../values/value.ts';
import { keysLike, type Outline, printOfAllData, printOfData } from './data.ts';
import { absentHomesOf, pinOf, printOfFile } from './names.ts';
import { printsOf } from './prints.ts';

/** The names that a value may be. */
export function outlinesOf(value: Value): Outline[] {
  if (value instanceof List) return value.items.flatMap(outlinesOf);
  if (value instanceof Choice) return value.options.flatMap((option) => outlinesOf(option.value));
  if (value instanceof Text) return [value.parts.map((part) => (typeof part === 'string' ? part : undefined))];
  return [[typeof value === 'string' ? value : undefined]];
}

/** With `isFirst`, no merge is asked for, so what lies below a level that certainly has the key does not count. */
export function printOfKey(frame: Frame, key: string, isFirst = false, pending: readonly string[] = []): unknown {
  const { project } = frame;
  const { index } = project.hiera;
  const root = splitKey(key)?.[0] ?? key;
  if (pending.includes(root)) return root;
  const prints = printsOf(frame.universe);
  const values = new HieraValues(frame, false);
  const lookup = new Lookup(index, values);

  const expand = (text: string): unknown =>
    parseInterpolation(text).map((part) => {
      if (typeof part === 'string') return part;
      if (part.kind === 'invalid') return part.message;
      if (part.kind === 'variable')
        return prints.of(dig(frame, values.variable(part.variable), part.variable.segments));
      return [part.kind, part.key, printOfKey(frame, part.key, true, [...pending, root])];
    });
  const ofLayer = (layer: HieraLayer): unknown => {
    if (layer.kind === 'entry') return printOfData(project, layer.source.path, layer.entry.value, expand);
    const { source, level } = layer;
    if (source) return printOfFile(project, source.path);
    return level ? [level.backend, level.paths.map(({ text }) => text)] : layer.reason;
  };

  const options = [...lookup.maySearch(index.optionLayers(root))].map(({ layer }) =>
    layer.entries.map(({ value }) => printOfData(project, layer.source.path, value, expand)),
  );
  const layers: unknown[] = [];
  for (const { layer, when } of lookup.maySearch(index.layers(root))) {
    layers.push([when === undefined ? layer.source?.path : prints.ofCondition(when), ofLayer(layer)]);
    if (isFirst && options.length === 0 && when === ALWAYS && layer.kind === 'entry') break;
  }
  const pins = root.includes('::') ? absentHomesOf(project, root).map((it) => pinOf(project, it).print) : [];
  return [key, options, layers, pins];
}

/** For a lookup of these names, which may be known only in part. */
export function printOfKeys(frame: Frame, names: Value): unknown {
  return outlinesOf(names).map((outline) => {
    if (outline.every((part) => part === undefined)) return printOfAllData(frame.project);
    const keys = outline.length === 1 ? [outline[0]!] : keysLike(frame.project, outline);
    return keys.map((key) => printOfKey(frame, key));
  });
}

import { describeCondition } from '../logic/describe.ts';
import { labeller } from '../values/labels.ts';
import { printValue } from '../values/print.ts';
import { Choice, Text, type Value } from '../values/value.ts';
import type { World } from '../world/world.ts';

/** A text whole and without quotes, with `${…}` for an unknown part and `${if …}` before each branch. */
export function speltOut(world: World, value: Value): string {
  const label = labeller(world.project);
  if (typeof value !== 'object') return String(value ?? '');
  if (value instanceof Text) return value.parts.map((part) => speltOut(world, part)).join('');
  if (!(value instanceof Choice)) return `\${${printValue(value, label).replace(/^\$/, '')}}`;
  const branches = value.options.map(({ when, value: option }) => {
    const text = speltOut(world, option);
    return text && `\${if ${describeCondition(world.conditions, when, label)}}${text}`;
  });
  return `${branches.join('')}\${end}`;
}

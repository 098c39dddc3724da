// With symbolic facts, `fail()` is how code refuses nodes that it is not meant for. With real ones, it refuses this node.
import { ALWAYS } from '../logic/condition.ts';
import { labeller } from '../values/labels.ts';
import { printTitle, printValue } from '../values/print.ts';
import { Text } from '../values/value.ts';
import type { Container } from './container.ts';
import type { Stop } from './records.ts';
import type { World } from './world.ts';

/** Only the first place at which the compilation is certain to end is a fault. */
export function suspectStop(world: World, within: Container, { at, when, message }: Stop): void {
  if (
    !world.policy.hasFacts ||
    when !== ALWAYS ||
    message === undefined ||
    world.suspects.some(({ kind }) => kind === 'stop')
  )
    return;
  const labelOf = labeller(world.project);
  const isText = typeof message === 'string' || message instanceof Text;
  const text = isText ? printTitle(message, labelOf) : printValue(message, labelOf);
  world.suspect({ at, when, reach: when, value: undefined, detail: { kind: 'stop', message: text } }, within);
}

// `fail()` is how code refuses the nodes that it is not meant for. It is a fault where it is certain to refuse this one.
import { ALWAYS } from '../logic/condition.ts';
import { labeller } from '../values/labels.ts';
import { printTitle, printValue } from '../values/print.ts';
import { Text } from '../values/value.ts';
import type { Container } from './container.ts';
import type { Stop } from './records.ts';
import type { World } from './world.ts';

/** Without real facts: a class or defined type refuses what it is given. One that does nothing but fail is meant to. */
function isForAnyFacts(world: World, { code }: Container, { at }: Stop): boolean {
  if (!code || world.policy.isAlone || world.passesOverFailure) return false;
  const isUnconditional = code.node.body.statements.some(({ start }) => start === at.start);
  return !isUnconditional && !world.project.entryPoints().mayHaveUnseenEnc(world.start);
}

/** Only the first place at which the compilation is certain to end is a fault. */
export function suspectStop(world: World, within: Container, stop: Stop): void {
  const { at, when, message } = stop;
  if (when !== ALWAYS || message === undefined || world.suspects.some(({ kind }) => kind === 'stop')) return;
  if (!world.policy.hasFacts && !isForAnyFacts(world, within, stop)) return;
  const labelOf = labeller(world.project);
  const isText = typeof message === 'string' || message instanceof Text;
  const text = isText ? printTitle(message, labelOf) : printValue(message, labelOf);
  world.suspect({ at, when, reach: when, value: undefined, detail: { kind: 'stop', message: text } }, within);
}

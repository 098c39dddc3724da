import type { RubyNode } from '@pplint/project/ruby';
import { Exits, type Frame } from '../body/frame.ts';
import { NEVER } from '../logic/condition.ts';
import { type Computed, UNSURE, type Value } from '../values/value.ts';
import { MACHINE } from './evaluate.ts';
import { GiveUp, type Host, Run } from './run.ts';

/** Runs some Ruby as a part of the frame's body. UNSURE if it cannot be followed to its end. */
export function interpret(frame: Frame, host: Host, program: RubyNode, compute: (run: Run) => Value): Computed {
  const { path, exits, node, filePath } = frame;
  frame.exits = new Exits();
  let result: Computed = UNSURE;
  try {
    result = compute(new Run(MACHINE, frame, host, program));
    if (frame.path !== NEVER) frame.path = path;
  } catch (error) {
    if (!(error instanceof GiveUp)) throw error;
    frame.path = path;
    if (error.budget && !host.isExact) frame.beyond(error.budget);
    else if (!host.isExact) frame.usage.unfollowed.push(frame.locate());
  }
  Object.assign(frame, { exits, node, filePath });
  return result;
}

import type { Range } from '@pplint/grammar';
import { feasible } from '../values/choices.ts';
import { Choice, Sensitive, type Value } from '../values/value.ts';
import type { Frame } from './frame.ts';

/** Suspects a Sensitive that is made into text without being unwrapped. */
export function checkPrinted(frame: Frame, value: Value, at: Range): void {
  if (value instanceof Sensitive) frame.suspect(frame.locate(at), { kind: 'redacted' });
  if (!(value instanceof Choice) || !value.options.some((option) => option.value instanceof Sensitive)) return;
  for (const { when, value: option } of feasible(frame, value)) {
    if (option instanceof Sensitive)
      frame.suspect(frame.locate(at), { kind: 'redacted' }, frame.conditions.and(frame.path, when));
  }
}

import type { Range } from '@pplint/grammar';
import { feasible } from '../values/choices.ts';
import { Choice, Sensitive, Unknown, type Value } from '../values/value.ts';
import type { Frame } from './frame.ts';

const isSensitive = (value: Value): boolean =>
  value instanceof Sensitive || (value instanceof Unknown && value.type.kind === 'sensitive');

/** Suspects a Sensitive that is made into text without being unwrapped. */
export function checkPrinted(frame: Frame, value: Value, at: Range): void {
  if (isSensitive(value)) frame.suspect(frame.locate(at), { kind: 'redacted' });
  if (!(value instanceof Choice) || !value.options.some((option) => isSensitive(option.value))) return;
  for (const { when, value: option } of feasible(frame, value)) {
    if (isSensitive(option))
      frame.suspect(frame.locate(at), { kind: 'redacted' }, frame.conditions.and(frame.path, when));
  }
}

// The last resort against a user's patterns that backtrack without end.
import { createContext, Script } from 'node:vm';
import { hasTooManyEmptyChoices } from './empty-choices.ts';
import { noteGiveUp } from './give-ups.ts';

/** While slow matches have taken less than `until` between them, one match may take `each`. After that, none is tried. */
const ALLOWANCES = [
  { until: 2000, each: 250 },
  { until: 4000, each: 10 },
];
/** The allowance starts again after this long, since a language server never ends. */
const PERIOD_MS = 60_000;
const SLOW_MS = 2;

/** In the worst case. So few steps are always taken. */
const FEW_STEPS = 1e5;
/** A match with fewer steps at worst runs without a timer, which would cost a thread. */
const BEARABLE_STEPS = 1e7;

export const needsTimer = (worstSteps: number): boolean => worstSteps >= BEARABLE_STEPS;

let period = { start: -Infinity, spent: 0, refused: new Set<string>() };
let guard: { script: Script; context: { run?: () => unknown } } | undefined;

function runFor<Result>(timeout: number, run: () => Result): Result | undefined {
  guard ??= { script: new Script('run()'), context: createContext({}) };
  guard.context.run = run;
  try {
    return guard.script.runInContext(guard.context, { timeout }) as Result;
  } catch {
    return undefined;
  }
}

function attempt<Result>(worstSteps: number, match: () => Result): Result | undefined {
  const allowance = ALLOWANCES.find(({ until }) => period.spent < until);
  if (!allowance) return undefined;
  // The wait for the timer's thread is not the pattern's doing.
  let took = allowance.each;
  const timed = (): Result => {
    const start = performance.now();
    const result = match();
    took = performance.now() - start;
    return result;
  };
  const result = needsTimer(worstSteps) ? runFor(allowance.each, timed) : timed();
  if (took >= SLOW_MS) period.spent += took;
  return result;
}

function giveUp(pattern: string): undefined {
  period.refused.add(pattern);
  noteGiveUp({
    subject: pattern,
    what: "was given up at pplint's limit of time for slow patterns, so what it matches is not known",
    help: 'rewrite each pattern that can match one text in many ways, as (a+)+ can',
  });
  return undefined;
}

/** Undefined if the pattern takes too long, now or before. `pattern` names it for the user, as in `the glob *.pp`. */
export function withinTimeLimit<Result>(pattern: string, worstSteps: number, match: () => Result): Result | undefined {
  if (worstSteps < FEW_STEPS) return match();
  const now = performance.now();
  if (now - period.start > PERIOD_MS) period = { start: now, spent: 0, refused: new Set() };
  const result = period.refused.has(pattern) ? undefined : attempt(worstSteps, match);
  return result === undefined ? giveUp(pattern) : result;
}

export function matchInTime(
  pattern: string,
  regex: RegExp,
  worstSteps: number,
  text: string,
): RegExpExecArray | null | undefined {
  if (hasTooManyEmptyChoices(regex)) return giveUp(pattern);
  return withinTimeLimit(pattern, worstSteps, () => regex.exec(text));
}

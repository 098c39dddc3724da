// Matches that were given up at a limit, deep inside work that has no way to report. A run names them at its end.
import type { BlindSpot } from './blind-spot.ts';

const MAX_SHOWN = 80;

export interface GiveUp {
  /** As in `the glob *.pp`. */
  readonly subject: string;
  /** What follows the subject in the message. */
  readonly what: string;
  readonly help: string;
}

let count = 0;
const untold = new Map<string, GiveUp>();

export function noteGiveUp(giveUp: GiveUp): void {
  count++;
  untold.set(giveUp.subject, giveUp);
}

/** It goes up whenever a match is given up. */
export const countOfGiveUps = (): number => count;

/** What this thread has given up since it was last asked. */
export function takeGiveUps(): GiveUp[] {
  const taken = [...untold.keys()].sort().map((subject) => untold.get(subject)!);
  untold.clear();
  return taken;
}

/** What another thread has given up is told with this one's. */
export function adoptGiveUps(giveUps: readonly GiveUp[]): void {
  for (const giveUp of giveUps) untold.set(giveUp.subject, giveUp);
}

/** A pattern that an evaluation built may hold a secret. */
export function hideInGiveUps(hide: (text: string) => string): void {
  adoptGiveUps(takeGiveUps().map((giveUp) => ({ ...giveUp, subject: hide(giveUp.subject) })));
}

export function blindSpotOfGiveUp({ subject, what, help }: GiveUp): BlindSpot {
  const shown = subject.length > MAX_SHOWN ? `${subject.slice(0, MAX_SHOWN)}…` : subject;
  return { kind: 'limit', subject, message: `${shown} ${what}`, help };
}

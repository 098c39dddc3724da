// The last resort against a user's pattern that backtracks without end.
import { createContext, Script } from 'node:vm';

const TIME_LIMIT_MS = 250;
let guard: { script: Script; context: { run?: () => RegExpExecArray | null } } | undefined;

/** Undefined if it takes too long. Setting the limit starts a thread, so it is only for patterns that may need it. */
export function matchInTime(regex: RegExp, text: string): RegExpExecArray | null | undefined {
  guard ??= { script: new Script('run()'), context: createContext({}) };
  guard.context.run = () => regex.exec(text);
  try {
    return guard.script.runInContext(guard.context, { timeout: TIME_LIMIT_MS }) as RegExpExecArray | null;
  } catch {
    return undefined;
  }
}

const FEW_WILDCARDS = 4;

/** For the regex of a glob with that many wildcards. Once it has taken too long, it matches nothing. */
export function globMatcher(regex: RegExp, wildcards: number): (text: string) => RegExpExecArray | null {
  if (wildcards <= FEW_WILDCARDS) return (text) => regex.exec(text);
  let isRefused = false;
  return (text) => {
    const match = isRefused ? undefined : matchInTime(regex, text);
    isRefused = match === undefined;
    return match ?? null;
  };
}

export const starsIn = (glob: string): number => glob.match(/\*+/g)?.length ?? 0;

import type { Inputs } from '../inputs.ts';
import type { ProjectProblem } from '../model.ts';

export interface EnvironmentConf {
  readonly settings: ReadonlyMap<string, string>;
  readonly problems: readonly ProjectProblem[];
}

export function readEnvironmentConf(inputs: Inputs, path: string): EnvironmentConf {
  const settings = new Map<string, string>();
  const problems: ProjectProblem[] = [];
  const text = inputs.read(path);
  if (typeof text !== 'string') {
    if (text.failure !== 'missing') problems.push({ path, start: 0, end: 0, message: text.message });
    return { settings, problems };
  }
  for (const { 0: untrimmed, index: start } of text.matchAll(/\S[^\r\n]*/g)) {
    const line = untrimmed.trimEnd();
    const setting = /^(\w+)\s*=(.*)$/.exec(line);
    if (setting) settings.set(setting[1]!, setting[2]!.trim().replace(/^["']|["']$/g, ''));
    else if (!/^(?:#|\[\w+\]$)/.test(line)) {
      problems.push({
        path,
        start,
        end: start + line.length,
        message: 'this line is not of the form `setting = value`',
      });
    }
  }
  return { settings, problems };
}

/** Splits at `:`, or at Windows' `;`, and leaves drive letters whole. */
export function splitModulepath(value: string): string[] {
  return (value.match(/(?:[A-Za-z]:(?=[\\/]))?[^:;]+/g) ?? []).map((entry) => entry.trim()).filter(Boolean);
}

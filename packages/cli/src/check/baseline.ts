import { counted } from '@pplint/grammar/common';
import { applyBaseline, type CheckResult, type Finding, type Linter, UserError, writeBaseline } from '@pplint/linter';
import { diskHost, parentOf, toAbsolute } from '@pplint/project';
import type { ExitCode } from '../command.ts';
import { writeFile } from '../files.ts';
import { print, printError } from '../terminal.ts';
import type { CheckValues } from './options.ts';

/** Reads the baseline at once, so that a bad one stops the run before any fix. */
export function withoutBaseline(
  { baseline }: CheckValues,
  linter: Linter,
): (findings: readonly Finding[]) => readonly Finding[] {
  if (baseline === undefined) return (findings) => findings;
  const path = toAbsolute(baseline);
  const text = diskHost.read(path);
  if (typeof text !== 'string') throw new UserError(`${baseline}: ${text.message}; --write-baseline makes a baseline`);
  const apply = (findings: readonly Finding[]): Finding[] =>
    applyBaseline(findings, text, { directory: parentOf(path), host: linter.inputs });
  try {
    apply([]);
  } catch (error) {
    throw error instanceof UserError ? new UserError(`${baseline}: ${error.message}`) : error;
  }
  return apply;
}

export function recordBaseline(name: string, { findings, failures }: CheckResult, linter: Linter): ExitCode {
  if (failures.length > 0) {
    printError(`${name} is not written, because the run is incomplete`);
    return 2;
  }
  const path = toAbsolute(name);
  const place = { directory: parentOf(path), host: linter.inputs };
  const text = writeBaseline(findings, place);
  writeFile(path, text);
  const open = findings.filter(({ ignored }) => !ignored);
  const left = applyBaseline(open, text, place).length;
  print(`Recorded ${counted(open.length - left, 'finding')} in ${name}.\n`);
  if (left > 0) print(`A baseline cannot accept the ${counted(left, 'syntax error')}.\n`);
  return 0;
}

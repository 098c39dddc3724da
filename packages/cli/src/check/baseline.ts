import { counted } from '@pplint/base/wording';
import {
  applyBaseline,
  baselineAt,
  type CheckResult,
  isBaseline,
  type Linter,
  UserError,
  writeBaseline,
} from '@pplint/linter';
import { diskHost, isInside, parentOf, toAbsolute } from '@pplint/project';
import type { ExitCode } from '../command.ts';
import { cwd, shown, workTreeOf } from '../files.ts';
import { print, printError, printNotice } from '../terminal.ts';
import { earlierText } from '../write/earlier-text.ts';
import { writeFile } from '../write/write.ts';

/** Whether a check of the paths looked for a rule's findings in a file. A file that is gone has none. */
async function coverOf(linter: Linter, paths: readonly string[]): Promise<(path: string, rule: string) => boolean> {
  const { bySession } = await linter.findFiles(paths);
  const sessions = new Map([...bySession].flatMap(([session, files]) => files.map((file) => [file, session] as const)));
  return (path, name) => {
    const enabled = sessions.get(path)?.configuration.rulesFor(path);
    if (enabled) return enabled.some(({ rule }) => rule.name === name);
    return !diskHost.kind(path) && paths.some((checked) => isInside(checked, path));
  };
}

/**
 * Looks at the file at once, so that a mistake costs no time. Gives what records the check of the paths.
 * `inUse` is the baseline that the settings name.
 */
export function baselineWriter(
  name: string,
  linter: Linter,
  paths: readonly string[],
  inUse: string | undefined,
): (result: CheckResult) => Promise<ExitCode> {
  const path = toAbsolute(name);
  const place = { directory: parentOf(path), host: linter.inputs };
  const before = earlierText(path, 'baseline', isBaseline);
  const isBlank = before.trim() === '';
  const fault = isBlank ? undefined : baselineAt(path, diskHost).failure?.message;
  // Writing it anew is how a merge conflict in it is settled, but only a check of everything can.
  if (fault && !paths.some((checked) => isInside(checked, path) || isInside(checked, workTreeOf(cwd) ?? cwd)))
    throw new UserError(`${name}: ${fault}; write it from a check of the whole repository`);

  return async ({ findings, failures }) => {
    if (failures.length > 0) {
      printError(`${name} is not written, because the run is incomplete`);
      return 2;
    }
    const earlier = isBlank || fault ? undefined : { text: before, covers: await coverOf(linter, paths) };
    const text = writeBaseline(findings, place, earlier);
    await writeFile(path, text);
    const open = findings.filter(({ ignored }) => !ignored);
    const left = applyBaseline(open, text, place).length;
    print(`Recorded ${counted(open.length - left, 'finding')} in ${name}.\n`);
    if (left > 0) print(`A baseline cannot accept the ${counted(left, 'syntax error')}.\n`);
    // As when the command is run in another folder, where the same name is another file.
    if (inUse !== undefined && inUse !== path)
      printNotice(`a check does not read ${name}: the settings name ${shown(inUse)} as the baseline`);
    return 0;
  };
}

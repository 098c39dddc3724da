import { format } from '@pplint/formatter';
import { UserError } from '@pplint/linter';
import { scaffold, SCAFFOLD_KINDS } from '@pplint/reference';
import { defineCommand } from '../command.ts';
import { cwd, shown, workTreeOf } from '../files.ts';
import { openSession, PROJECT_OPTIONS } from '../open.ts';
import { harmless, print } from '../terminal.ts';
import { didYouMean } from '../wording.ts';
import { isTaken, refuseOutside, writeFile } from '../write/write.ts';

export default defineCommand({
  operands: `${SCAFFOLD_KINDS.join('|')} NAME`,
  description:
    'Writes the file where Puppet looks for that name, and overwrites nothing. A module named OWNER-NAME also gets a metadata.json.',
  options: PROJECT_OPTIONS,
  async run(values, [word, name, ...others]): Promise<0> {
    const kind = SCAFFOLD_KINDS.find((candidate) => candidate === word);
    if (word && !kind) {
      throw new UserError(
        `cannot make a '${word}'${didYouMean(word, SCAFFOLD_KINDS) || `; only ${SCAFFOLD_KINDS.join(', ')}`}`,
      );
    }
    if (!kind || !name || others.length > 0)
      throw new UserError("give a kind and one name, as in 'pplint new profile web'");
    const session = await openSession(values);
    const planned = scaffold(session.project, kind, name, cwd);
    if ('refusal' in planned) throw new UserError(planned.refusal);

    const taken = [...planned.files.keys()].find(isTaken);
    if (taken) throw new UserError(`${shown(taken)} exists, and is left as it is`);
    const root = workTreeOf(session.project.root) ?? session.project.root;
    for (const path of planned.files.keys()) refuseOutside(root, path);
    for (const [path, text] of planned.files) {
      await writeFile(path, path.endsWith('.pp') ? format(text, session.settingsFor(path)) : text);
      print(`Wrote ${harmless(shown(path))}.\n`);
    }
    return 0;
  },
});

import { UserError } from '@pplint/linter';
import { defineCommand } from '../command.ts';
import { cwd } from '../files.ts';
import { timeoutOf } from '../forge/open.ts';
import { INSTALL_OPTIONS, installAt } from '../install/install-at.ts';

export default defineCommand({
  operands: '[REVISION]',
  description:
    "Brings the modules that the Puppetfile pins into pplint's store, in the user's cache folder. For a module on its own, " +
    'those of .fixtures.yml and metadata.json, with their dependencies. Every command and the editor then use them offline, ' +
    'wherever the modulepath lacks a module or has another version. The work tree is not touched. ' +
    'With a REVISION of git, it installs what that one pins.',
  options: INSTALL_OPTIONS,
  async run(values, operands): Promise<0 | 2> {
    const [revision, extra] = operands;
    if (extra !== undefined) throw new UserError(`unexpected argument '${extra}'`);
    timeoutOf(values);
    return (await installAt(cwd, values, revision)) ? 0 : 2;
  },
});

// Version 3 of puppet-lint's strict_indent plugin and the later ones refuse each other's layout.
import { expect, test } from 'vitest';
import { scratchFolders } from '../test-support/scratch.ts';

const scratch = scratchFolders();
const PATH = 'manifests/site.pp';
const code = (indent) => `if true {\n  notice({\n${indent}'a' => 1,\n  })\n}\n`;
const [TWO_LEVELS, ONE_LEVEL] = [code('      '), code('    ')];
const gemfile = (version) => ({ Gemfile: `gem 'voxpupuli-puppet-lint-plugins', '~> ${version}'\n` });

test.each([
  ['5.0', ONE_LEVEL, TWO_LEVELS],
  ['7.0', TWO_LEVELS, ONE_LEVEL],
])('the formatter and the fix follow a Gemfile with version %s of the plugins', async (version, before, after) => {
  for (const command of [['format'], ['--fix', '--only-checks', 'strict_indent']]) {
    const folder = scratch({ ...gemfile(version), [PATH]: before });
    await folder.pplint(command);
    expect(folder.read(PATH)).toBe(after);
  }
});

test.each([TWO_LEVELS, ONE_LEVEL])('without a Gemfile, init keeps the layout of %j', async (text) => {
  const folder = scratch({ [PATH]: text });
  await folder.pplint(['init']);
  expect(await folder.pplint(['format', '--check'])).toMatchObject({ code: 0 });
});

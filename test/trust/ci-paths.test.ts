import { describe, expect, test } from 'vitest';
import { Folder, scratchFolders } from '../test-support/scratch.ts';

const scratch = scratchFolders();
const SITE = { 'puppet/manifests/site.pp': 'notice("a")\n' };
const inSubfolder = (files = {}) => new Folder(scratch({ ...SITE, ...files }).at('puppet'));

describe.concurrent('a job that runs in a subfolder', () => {
  test.each([
    ['--format github', {}, 'file=puppet/manifests/site.pp,'],
    ['check', { GITHUB_ACTION: 'run' }, 'file=puppet/manifests/site.pp,'],
    ['--with-filename', { GITHUB_ACTION: 'run' }, 'file=puppet/manifests/site.pp,'],
    ['--format codeclimate', {}, '"path":"puppet/manifests/site.pp"'],
    ['--format sarif', {}, '"uri":"puppet/manifests/site.pp"'],
    ['--format json', {}, '"path":"manifests/site.pp"'],
  ])('%s', async (args, env, expected) => {
    expect((await inSubfolder({ '.git/HEAD': '' }).pplint(args, { env })).stdout).toContain(expected);
  });

  test.each(['GITHUB_WORKSPACE', 'CI_PROJECT_DIR'])('without git, %s tells the top', async (name) => {
    const folder = inSubfolder();
    const env = { GITHUB_WORKSPACE: undefined, [name]: folder.at('..') };
    expect((await folder.pplint('--format github', { env })).stdout).toContain('file=puppet/manifests/site.pp,');
  });

  test('SARIF leaves out ignored findings on GitHub, which would open alerts for them', async () => {
    const folder = inSubfolder({ 'puppet/manifests/site.pp': 'notice("a") # lint:ignore:double_quoted_strings\n' });
    const results = async (env) =>
      JSON.parse((await folder.pplint('--format sarif --show-ignored', { env })).stdout).runs[0].results;
    expect([(await results({})).length, (await results({ GITHUB_ACTION: 'run' })).length]).toEqual([1, 0]);
  });
});

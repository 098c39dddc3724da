import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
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

  test('init writes hooks and jobs where they are read', async () => {
    const folder = inSubfolder({ '.git/HEAD': '', 'puppet/package.json': '{ "devDependencies": { "pplint": "1" } }' });
    await folder.pplint('init --pre-commit --github --gitlab');
    const read = (name) => parse(folder.read(name));
    expect(read('pplint.yaml').version).toBe(1);
    expect(read('../.pre-commit-config.yaml').repos[0].hooks[0].entry).toMatch(/^puppet\/node_modules\/\.bin\/pplint /);
    expect(read('../.github/workflows/pplint.yml').jobs.pplint.defaults.run['working-directory']).toBe('puppet');
    expect(read('../.gitlab-ci.yml').pplint).toMatchObject({
      script: ['cd puppet', 'npm ci', 'node_modules/.bin/pplint install', expect.stringMatching(/^node_modules/)],
      artifacts: { reports: { codequality: 'puppet/gl-code-quality-report.json' } },
    });
  });
});

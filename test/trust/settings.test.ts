// Whose settings are read, and what is said of those that have no effect.
import { describe, expect, test } from 'vitest';
import { checkSite } from '../test-support/check-site.ts';

const SITE = { 'environment.conf': 'modulepath = site:modules\n', 'manifests/site.pp': 'node default { }\n' };
const INSTALLS = { ...SITE, Puppetfile: "mod 'example-web', '1.0.0'\n" };
const MODULE = { 'metadata.json': '{ "name": "acme-app" }', 'manifests/init.pp': 'class app { }\n' };

describe("another's settings", () => {
  /** Reading them stops the run, or gives a notice. */
  const theirs = (folder) => ({
    [`${folder}/manifests/init.pp`]: 'class web { }\n',
    [`${folder}/pplint.yaml`]: 'theirs: 1\n',
    [`${folder}/.puppet-lint.rc`]: '--theirs\n',
  });

  test.each([
    ['an installed module', 'modules/web', INSTALLS],
    ['one that looks like a site', 'modules/web', { ...INSTALLS, 'modules/web/environment.conf': '' }],
    ['one that is a git clone', 'modules/web', { ...INSTALLS, 'modules/web/.git/HEAD': '' }],
    ['one off the modulepath', 'deps/web', { ...SITE, Puppetfile: "moduledir 'deps'\nmod 'example-web'\n" }],
    ['a folder within one', 'modules/web/examples/site', INSTALLS],
    ['a module that git ignores', 'modules/web', { ...SITE, '.gitignore': '/modules\n' }],
    ["a module's fixture", 'spec/fixtures/modules/web', MODULE],
    ["a site module's fixture", 'site/app/spec/fixtures/modules/web', SITE],
    ["Bolt's module", '.modules/web', { 'bolt-project.yaml': 'name: app\n' }],
  ])('are not read: %s', async (_, folder, files) => {
    for (const options of [{}, { paths: [folder] }, { paths: [folder], cwd: `/repo/${folder}` }]) {
      const { notices } = await checkSite({ ...files, ...theirs(folder) }, options);
      expect(notices).toEqual(options.cwd ? [expect.stringContaining('pplint.yaml is not read')] : []);
    }
  });

  test.each([
    ["the site's own module", 'site/web', INSTALLS],
    ['a module that the Puppetfile calls local', 'modules/web', { ...SITE, Puppetfile: "mod 'web', local: true\n" }],
    ['a checkout in an ignored folder', 'trees/a', { ...SITE, '.gitignore': '/trees\n', 'trees/a/.git': '' }],
  ])('but these are: %s', async (_, folder, files) => {
    await expect(checkSite({ ...files, ...theirs(folder) }, { paths: [folder] })).rejects.toThrow("'theirs'");
  });
});

test.each(['pplint.yml', '.pplint.yaml', '.pplint.yml', 'PPLint.yaml', '.pplintrc', 'pplint.toml', 'puppet-lint.rc'])(
  '%s gets a notice',
  async (name) => {
    const { notices } = await checkSite({ ...SITE, [name]: '' });
    expect(notices).toEqual([expect.stringContaining(`${name} is not read: the name must be`)]);
  },
);

test('a near miss is found at the top of the repository too', async () => {
  const { notices } = await checkSite({ '.git/HEAD': '', 'pplint.yml': '', 'puppet/manifests/site.pp': '' });
  expect(notices).toEqual([expect.stringContaining('pplint.yml')]);
});

test.each([
  ['pplint.yaml', 'overrides: [{ files: [site/lgacy/], rules: { documentation: off } }]', ['setting site/lgacy/']],
  ['pplint.yaml', 'overrides: [{ files: [site/legacy/], rules: { documentation: off } }]', []],
  ['pplint.yaml', 'forbid: [{ function: hiera, files: [lgacy], message: No. }]', ['setting lgacy']],
  ['.puppet-lint.rc', '--ignore-paths=site/lgacy/*', ['setting site/lgacy/*']],
  ['.puppet-lint.rc', '--ignore-paths=site/legacy/*,pkg/**/*.pp,tests/**/*.pp', []],
])('a pattern that matches nothing is named: %s %s', async (name, text, expected) => {
  const { unseen } = await checkSite({ ...SITE, 'site/legacy/manifests/init.pp': '', [name]: text });
  expect(unseen.filter((spot) => spot.startsWith('setting'))).toEqual(expected);
});

import { mkdirSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SITE } from '../../packages/ide/src/test-support/site.ts';
import { BUNDLE, scratchFolders } from '../../test/test-support/scratch.ts';

const scratch = scratchFolders();
const PROFILE = 'site/profile/manifests/web.pp';

test('Neovim, set up as the README says', async () => {
  const text =
    "class profile::web {\n  include web::server\n  service { 'httpd': }\n      web::vhost{'😀':docroot=>'/a'}\n}\n";
  const workspace = scratch({ ...SITE, [PROFILE]: text });
  const home = scratch();
  mkdirSync(home.at('bin'));
  symlinkSync(BUNDLE, home.at('bin/pplint'));

  const { stdout, stderr } = await workspace.run(
    `${process.env.PPLINT_EDITORS}/nvim/bin/nvim`,
    ['--clean', '-n', '--headless', '-l', `${import.meta.dirname}/neovim.lua`, PROFILE],
    { env: { HOME: home.path, PATH: `${home.at('bin')}:${process.env.PATH}` } },
  );
  expect(stdout, stderr).not.toBe('');
  expect(JSON.parse(stdout)).toEqual({
    errors: ['duplicate_declaration'],
    errorsAfterEdit: [],
    hover: expect.stringContaining('One site'),
    definition: workspace.at('site/web/manifests/vhost.pp'),
    completion: 'web::vhost',
    saved: ['class profile::web {', '  include web::server', "  web::vhost { '😀': docroot => '/a' }", '}'],
  });
});

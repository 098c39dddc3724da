import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { scratchFolders } from '../test-support/scratch.ts';

const folder = scratchFolders();

const MODULE = {
  'metadata.json': '{ "name": "acme-web" }',
  'manifests/init.pp': '# @summary Serves pages.\n# @param port Where.\nclass web (Integer $port = 80) { }\n',
};

describe.concurrent('pplint docs', () => {
  test('writes the file, and --check tells when it is stale', async () => {
    const module = folder(MODULE);
    expect(await module.pplint('docs --check')).toMatchObject({ code: 1, stdout: expect.stringContaining('missing') });
    expect((await module.pplint('docs')).code).toBe(0);
    expect(module.read('REFERENCE.md')).toContain('* [`web`](#web): Serves pages.');
    expect((await module.pplint('docs --check')).code).toBe(0);
    module.write({ 'manifests/init.pp': 'class web { }\n' });
    expect((await module.pplint('docs --check')).code).toBe(1);
    expect(await module.pplint('docs')).toMatchObject({ code: 0, stderr: expect.stringContaining('port of web') });
  });

  test('keeps a file that tells more, unless forced', async () => {
    const module = folder({ ...MODULE, 'REFERENCE.md': 'Written by hand.\n' });
    expect(await module.pplint('docs')).toMatchObject({ code: 2, stderr: expect.stringContaining('--force') });
    expect(module.read('REFERENCE.md')).toBe('Written by hand.\n');
    expect((await module.pplint('docs --force')).code).toBe(0);
  });

  test('writes nothing while a manifest does not parse', async () => {
    const module = folder({ ...MODULE, 'manifests/a.pp': 'class web::a {\n' });
    expect(await module.pplint('docs')).toMatchObject({ code: 2, stderr: expect.stringContaining('manifests/a.pp') });
    expect(fs.existsSync(module.at('REFERENCE.md'))).toBe(false);
  });
});

describe.concurrent('pplint new', () => {
  const REPO = { 'environment.conf': 'modulepath = modules:site-modules\n', Puppetfile: '', 'manifests/site.pp': '' };

  test('writes files that pass the checks and the formatter', async () => {
    const repo = folder({ ...REPO, 'pplint.yaml': 'presets: [voxpupuli, recommended]\n' });
    for (const words of ['module acme-web', 'define web::site', 'profile base', 'role db::primary']) {
      expect(await repo.pplint(`new ${words}`)).toMatchObject({ code: 0, stderr: '' });
    }
    expect(repo.read('site-modules/role/manifests/db/primary.pp')).toContain('include profile::base');
    expect((await repo.pplint('--format json')).stdout).toBe('[]\n');
    expect((await repo.pplint('format --check')).code).toBe(0);
  }, 30_000);

  test('overwrites nothing', async () => {
    const repo = folder({ ...REPO, 'site-modules/profile/manifests/web.pp': '# mine\n' });
    expect(await repo.pplint('new profile web')).toMatchObject({ code: 2, stderr: expect.stringContaining('exists') });
    expect(repo.read('site-modules/profile/manifests/web.pp')).toBe('# mine\n');
  });
});

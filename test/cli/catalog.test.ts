import { describe, expect, test } from 'vitest';
import { scratchFolders } from '../test-support/scratch.ts';

const scratch = scratchFolders();
const SITE = {
  Puppetfile: `mod 'puppetlabs-ntp'\n`,
  'manifests/site.pp': 'node /^web/ { include web }\n',
  'modules/web/manifests/init.pp': `class web {
  include ntp
  if $facts['os']['family'] == 'Debian' {
    package { 'apache2': ensure => "a\\nb" }
  }
}\n`,
  'facts.yaml': 'os: { family: RedHat }\n',
};

describe.concurrent('pplint catalog', () => {
  test('shows where and when, and what is missing', async () => {
    const { code, stdout } = await scratch(SITE).pplint('catalog web1.example.com');
    expect(code).toBe(0);
    expect(stdout).toContain('node web1.example.com: 3 resources, 2 certain; incomplete\n');
    expect(stdout).toContain(`Package['apache2']  modules/web/manifests/init.pp:4
  via: web
  when: $facts['os']['family'] is 'Debian'
  ensure => 'a\\nb'\n`);
    expect(stdout).toContain('ntp is not installed  modules/web/manifests/init.pp:2\n');
  });

  test('takes facts, and prints JSON', async () => {
    const { stdout } = await scratch(SITE).pplint('catalog web --facts facts.yaml --format json');
    expect(JSON.parse(stdout)).toMatchObject({
      kind: 'class',
      resources: [{ reference: "Class['web']" }, { reference: "Class['ntp']", certain: true, line: 2 }],
      gaps: [{ kind: 'absent', subject: 'ntp' }],
      faults: [],
    });
  });

  test('refuses a name that is neither node nor class', async () => {
    expect(await scratch(SITE).pplint('catalog db1')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("'db1'"),
    });
  });
});

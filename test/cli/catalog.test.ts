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
    expect(stdout).toContain('ntp is not on the modulepath  modules/web/manifests/init.pp:2\n');
  });

  test('shows a template line by line, less its secrets', async () => {
    const site = scratch({
      'manifests/site.pp': `define conf ($text) { file { $title: content => $text, show_diff => false } }
        file { '/motd': content => template('web/motd.erb') }
        conf { '/token': text => file('web/token') }`,
      'modules/web/manifests/init.pp': 'class web {}',
      'modules/web/files/token': 'zq81-kk27\nxm55\n',
      'modules/web/templates/motd.erb': `at <%= @ipaddress %>\r\n<% if @is_virtual %>virtual<% end %>\r\npassword=hunter22\r\n`,
    });
    const { stdout } = await site.pplint('catalog default --title /*');
    expect(stdout).toContain(`  content =>
    | at \${facts['networking']['ip']}
    | \${if $facts['is_virtual'] is true}virtual\${end}
    | password=[redacted]\n`);
    expect(stdout).toContain('  text => [redacted]\n');
    expect(stdout).not.toMatch(/hunter22|zq81|xm55/);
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
